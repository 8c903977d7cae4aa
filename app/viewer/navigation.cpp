#include "app/viewer/navigation.hpp"

#include "scene/document/limits.hpp"

#include <glm/gtc/quaternion.hpp>

namespace isomarch {
namespace {

Camera shifted(Camera camera, const Vec3& offset) {
  camera.position += offset;
  camera.target += offset;
  return camera;
}

/// From the target to what an offset on the screen shows at the same depth.
Vec3 across(const Camera& camera, const Vec2& offset) {
  const Basis basis = basis_of(camera);
  return (basis.right * offset.x - basis.up * offset.y) * camera.height_at(camera.distance());
}

}  // namespace

Camera orbited(Camera camera, const Vec2& drag) {
  constexpr double radians_per_height = 4;
  constexpr double steepest = pi / 2 - 1e-3;  // At the pole itself the heading would be lost.
  const Basis basis = basis_of(camera);
  const Vec3 up = normalize(camera.up);
  const double elevation = std::asin(std::clamp(-dot(basis.forward, up), -1.0, 1.0));
  const double rise = std::clamp(elevation + drag.y * radians_per_height, -steepest, steepest) - elevation;
  const glm::dquat turn = glm::angleAxis(-drag.x * radians_per_height, up) * glm::angleAxis(-rise, basis.right);
  camera.position = camera.target + turn * (camera.position - camera.target);
  return camera;
}

Camera panned(Camera camera, const Vec2& drag) { return shifted(camera, -across(camera, drag)); }

Camera zoomed(Camera camera, double factor, const Vec2& cursor) {
  // Any nearer, and rounding would merge the position with the target.
  const double nearest = 1e-12 * std::max(length(camera.target), 1e-3);
  factor = std::clamp(camera.distance() * factor, nearest, limits::magnitude) / camera.distance();
  const Vec3 fixed = camera.target + across(camera, cursor);
  camera.position = mix(fixed, camera.position, factor);
  camera.target = mix(fixed, camera.target, factor);
  camera.height *= factor;
  camera.focus *= factor;
  return camera;
}

Camera flown(Camera camera, const Vec3& step) {
  const Basis basis = basis_of(camera);
  const Vec3 sideways = basis.right * step.x + normalize(camera.up) * step.y;
  // Moving along an orthographic view would change nothing.
  if (camera.orthographic) return zoomed(shifted(camera, sideways * camera.height_at(0)), std::exp(-step.z), Vec2(0));
  return shifted(camera, (sideways + basis.forward * step.z) * camera.distance());
}

Camera pivoted(Camera camera, const Vec3& point) {
  if (camera.orthographic) return shifted(camera, point - camera.target);
  if (point != camera.position) camera.target = point;
  return camera;
}

Camera focused(Camera camera, const Vec3& point) {
  camera.focus = std::max(dot(point - camera.position, basis_of(camera).forward), 0.0);
  return camera;
}

Camera framed(Camera camera, const Box& bounds, double aspect) {
  camera.focus = 0;
  return fit(shifted(camera, (bounds.finite() ? bounds.centre() : Vec3(0)) - camera.target), bounds, aspect);
}

Camera seen_from(Camera camera, const Vec3& side, const Mat3& upright) {
  camera.position = camera.target + upright * side * camera.distance();
  camera.up = upright[1];
  return camera;
}

Camera reprojected(Camera camera) {
  const double height = camera.height_at(camera.distance());
  camera.orthographic = !camera.orthographic;
  camera.height = camera.orthographic ? height : 0;
  if (!camera.orthographic) camera.position = camera.target - basis_of(camera).forward * (height / camera.height_at(1));
  return camera;
}

}  // namespace isomarch
