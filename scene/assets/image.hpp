#pragma once

#include "scene/math/space.hpp"

#include <filesystem>
#include <vector>

namespace isomarch {

/// Linear Rec. 709 RGB, multiplied by any alpha, in rows from the top. Values are finite, but may be negative.
struct Image {
  glm::ivec2 size{0};
  std::vector<glm::vec3> pixels{};
  /// Six square faces in a column, as OpenEXR lays them out.
  bool is_cube_map = false;
};

/// Reads an OpenEXR, Radiance, PNG or JPEG file, whatever its name. One beyond `largest` is refused from its header;
/// a cube map's face may be a quarter of that width. Throws a runtime_error whose text follows "cannot read FILE: ".
Image read_image(const std::filesystem::path& path, const glm::ivec2& largest);

}  // namespace isomarch
