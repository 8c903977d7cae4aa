#include "scene/assets/image_cube.hpp"

#include <ImfEnvmap.h>

#include <cmath>

namespace isomarch {
namespace {

/// Faces repeat each other's edges, so the four pixels around a point are all of one face.
glm::vec3 look_up(const Image& cube, const Imath::V3f& direction) {
  const Imath::Box2i window({0, 0}, {cube.size.x - 1, cube.size.y - 1});
  Imf::CubeMapFace face{};
  Imath::V2f in_face;
  Imf::CubeMap::faceAndPixelPosition(direction, window, face, in_face);
  const Imath::V2f position = Imf::CubeMap::pixelPosition(face, window, in_face);
  const glm::ivec2 low(position.x, position.y);
  const glm::ivec2 high = min(low + 1, cube.size - 1);
  const glm::vec2 within = glm::vec2(position.x, position.y) - glm::vec2(low);
  const auto along_row = [&](size_t y) {
    return mix(cube.pixels[y * cube.size.x + low.x], cube.pixels[y * cube.size.x + high.x], within.x);
  };
  return mix(along_row(low.y), along_row(high.y), within.y);
}

/// Cosines and sines at the middles of `count` steps from `half_range` down to its negative.
std::vector<glm::vec2> falling_angles(int count, double half_range) {
  std::vector<glm::vec2> angles(count);
  for (int i = 0; i < count; ++i) {
    const double angle = half_range * (1 - (2 * i + 1.0) / count);
    angles[i] = {std::cos(angle), std::sin(angle)};
  }
  return angles;
}

}  // namespace

Image equirectangular(const Image& cube) {
  // The cube's pixels are the smaller ones near its corners, where a single sample could miss the sun.
  constexpr int samples = 2;
  Image map{glm::ivec2(4, 2) * cube.size.x};
  map.pixels.resize(static_cast<size_t>(map.size.x) * map.size.y, glm::vec3(0));
  const std::vector<glm::vec2> longitudes = falling_angles(samples * map.size.x, pi);
  const std::vector<glm::vec2> latitudes = falling_angles(samples * map.size.y, pi / 2);
  for (size_t y = 0; y < latitudes.size(); ++y) {
    for (size_t x = 0; x < longitudes.size(); ++x) {
      const glm::vec2 level = longitudes[x] * latitudes[y].x;
      map.pixels[y / samples * map.size.x + x / samples] +=
          look_up(cube, {level.y, latitudes[y].y, level.x}) / float{samples * samples};
    }
  }
  return map;
}

}  // namespace isomarch
