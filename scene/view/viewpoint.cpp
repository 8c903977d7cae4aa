#include "scene/view/viewpoint.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch {

double view_height_at(const Camera& camera, const Box& box) {
  const double nearest = distance(box, camera.position);
  const double farthest = length(max(abs(box.low - camera.position), abs(box.high - camera.position)));
  return camera.height_at(std::min(std::max(camera.distance(), nearest), farthest));
}

int Detail::steps_for(double view_height) const {
  constexpr double whole = 1.25;    // A view of the whole may crop the corners of the box.
  constexpr double deepest = 1e13;  // Doubles show nothing beyond.
  const double zoom = std::clamp(size / (whole * view_height), 1.0, deepest);
  return static_cast<int>(std::ceil(steps_per_threefold_zoom * std::log(zoom) / std::log(3)));
}

bool suit(const std::vector<Detail>& details, const Camera& camera) {
  return std::ranges::all_of(details, [&](const Detail& detail) {
    return detail.steps == detail.steps_for(view_height_at(camera, detail.box));
  });
}

bool serves(const Viewpoint& encoded_for, const Camera& camera) {
  if (encoded_for.anchor) return camera == encoded_for.camera;
  const double moved = length(natural_anchor(camera) - natural_anchor(encoded_for.camera));
  return std::max(moved, encoded_for.camera.target_height()) <= anchor_leeway * camera.target_height() &&
         suit(encoded_for.details, camera);
}

}  // namespace isomarch
