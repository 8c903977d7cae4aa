#include "scene/document/axes.hpp"

#include <cmath>

namespace isomarch {
namespace {

Vec3 nearest_axis(const Vec3& direction) {
  const Vec3 size = abs(direction);
  const int axis = size.y == largest(size) ? 1 : size.z == largest(size) ? 2 : 0;
  return Mat3(1)[axis] * (direction[axis] < 0 ? -1.0 : 1.0);
}

/// Such a camera cannot have Y up in its picture, so its `up` says nothing of the scene's.
bool looks_along_y(const Table& camera) {
  constexpr double leeway = glm::radians(3.0);
  const Value* position = camera.find("position");
  const Value* target = camera.find("target");
  if (position == nullptr) return false;
  return std::abs(normalize(position->vec3() - (target != nullptr ? target->vec3() : Vec3(0))).y) > std::cos(leeway);
}

}  // namespace

Key axis_key() { return {"axis", form::text({"x", "y", "z"}), "y", "Takes the place of Y."}; }

Mat3 turn_to_axis(const Table& node) {
  const Value* axis = node.find("axis");
  return axis != nullptr ? turn_to(Mat3(1)[axis->text()[0] - 'x']) : Mat3(1);
}

// X stays as near to X as it can, and at the axes every number is exact.
Mat3 turn_to(const Vec3& direction) {
  const Vec3 x = std::abs(direction.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
  const Vec3 z = normalize(cross(x, direction));
  return {cross(direction, z), direction, z};
}

Mat3 scene_upright(const Table& document) { return turn_to(Mat3(1)[document["up"].text()[0] - 'x']); }

Mat3 studio_upright(const Table& document) {
  const Table camera = section(document, Family::Camera);
  const Value* up = camera.find("up");
  if (document.find("up") != nullptr || up == nullptr || looks_along_y(camera)) return scene_upright(document);
  return turn_to(nearest_axis(up->vec3()));
}

}  // namespace isomarch
