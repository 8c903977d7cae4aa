#pragma once

#include <cstddef>

/// The fixed limits on input. docs/limits.md states them for users.
namespace isomarch::limits {

constexpr int format_version = 1;
constexpr size_t file_bytes = size_t{1} << 30;
constexpr int node_nesting = 20'000;
/// Shapes in a scene, counting every copy that `mirror`, `array`, `radial`, `shell` and `tube` make.
constexpr double shapes = 4'000'000;
/// Groups open at once, after unions have been flattened and reordered.
constexpr int open_groups = 32;
/// How many spacings a `tile`'s children may span along one axis.
constexpr int tile_overlap = 4;
constexpr int environment_width = 16'384;
constexpr int picture_side = 32'768;
constexpr size_t picture_pixels = 500'000'000;
/// In one run of `render`.
constexpr int frames = 1'000'000;
/// The largest number in a scene, and the inverse of the smallest scale.
constexpr double magnitude = 1e12;

}  // namespace isomarch::limits
