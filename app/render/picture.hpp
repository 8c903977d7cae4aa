#pragma once

#include "scene/math/space.hpp"

#include <cstdint>
#include <vector>

namespace isomarch {

/// A rectangle of pixels, counted from the top left.
struct Region {
  glm::ivec2 origin{0};
  glm::ivec2 size{0};

  bool operator==(const Region&) const = default;
  size_t pixels() const { return static_cast<size_t>(size.x) * size.y; }
};

/// Rows from the top.
template <class Pixel>
struct Image {
  glm::ivec2 size{0};
  std::vector<Pixel> pixels;

  Image() = default;
  explicit Image(const glm::ivec2& extent) : size(extent), pixels(static_cast<size_t>(extent.x) * extent.y) {}
  Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }
};

/// 8-bit sRGB with straight alpha.
using Picture = Image<glm::vec<4, std::uint8_t>>;
using FloatImage = Image<glm::vec4>;

/// What can be read as floats. All but `Color` need `path` mode, and are 0 where nothing is hit.
enum class Layer {
  Color,     // Linear and premultiplied, with exposure and any background colour applied, but no tone curve.
  Albedo,    // rgb
  Normal,    // xyz in the scene's frame
  Depth,     // x: along the camera's axis
  Position,  // xyz in the scene's frame
  Object,    // x: the number of the shape, from 1 in the order of the file
};

}  // namespace isomarch
