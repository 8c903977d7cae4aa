#include "scene/view/camera.hpp"

#include "scene/document/axes.hpp"

#include <cmath>

namespace isomarch {

double Camera::height_at(double depth) const {
  if (orthographic && height > 0) return height;
  return 2 * std::tan(glm::radians(fov) / 2) * (orthographic ? distance() : depth);
}

Basis basis_of(const Vec3& forward, const Vec3& up) {
  const Vec3 ahead = normalize(forward);
  Vec3 right = cross(ahead, normalize(up));
  if (length(right) < 1e-9)
    right = std::abs(ahead.x) < 0.9 ? Vec3(1, 0, 0) - ahead * ahead.x : cross(ahead, Vec3(0, 1, 0));
  right = normalize(right);
  return {right, cross(right, ahead), ahead};
}

Camera fit(Camera camera, const Box& bounds, double aspect) {
  constexpr double margin = 1.08;
  const Box box = bounds.finite() && largest(bounds.size()) > 0 ? bounds : Box::centred(Vec3(1));
  const Basis basis = basis_of(camera);
  const double slope = std::tan(glm::radians(camera.fov) / 2);
  double distance = 0;
  double half_height = 0;
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner = glm::mix(box.low, box.high, Vec3(i & 1, i >> 1 & 1, i >> 2)) - camera.target;
    const double needed =
        margin * std::max(std::abs(dot(corner, basis.up)), std::abs(dot(corner, basis.right)) / aspect);
    half_height = std::max(half_height, needed);
    distance = std::max({distance, needed / slope - dot(corner, basis.forward), margin * length(corner)});
  }
  camera.position = camera.target - basis.forward * distance;
  if (camera.orthographic) camera.height = 2 * half_height;
  return camera;
}

bool frames_itself(const Table& document) { return section(document, Family::Camera).find("position") == nullptr; }

Camera read_camera(const Table& document, const Box& bounds, double aspect) {
  const Table table = section(document, Family::Camera);
  const auto optional = [&](const char* key) { return table[key].is_null() ? 0 : table[key].number(); };
  Camera camera{.up = table["up"].is_null() ? scene_upright(document)[1] : table["up"].vec3(),
                .fov = table["fov"].number(),
                .orthographic = table["projection"].text() == "orthographic",
                .aperture = table["aperture"].number(),
                .focus = optional("focus")};
  const Value* target = table.find("target");
  if (target != nullptr) camera.target = target->vec3();
  if (const Value* position = table.find("position")) {
    camera.position = position->vec3();
  } else {
    if (target == nullptr && bounds.finite()) camera.target = bounds.centre();
    // From the front right and a little above. Any distance will do that is not lost in rounding.
    camera.position =
        camera.target + studio_upright(document) * Vec3(0.55, 0.45, 1) * std::max(1.0, length(camera.target));
    camera = fit(camera, bounds, aspect);
    // Far enough back that the lowest rays of a taller view still start above the floor.
    if (camera.orthographic)
      camera.position -= basis_of(camera).forward * 2.0 * std::max(optional("height"), camera.height);
  }
  if (optional("height") > 0) camera.height = optional("height");
  return camera;
}

}  // namespace isomarch
