#pragma once

// Floats are most precise near zero, so the device's origin, the *anchor*, lies where the camera needs them to be.
// With an ordinary lens that is the eye: rounding errors then grow with distance just as pixels do.

#include "scene/view/camera.hpp"

namespace isomarch {

/// What a scene is encoded for.
struct Viewpoint {
  Camera camera;
  /// The device has them, for shapes that are far larger than the view.
  bool doubles = true;
  /// Pictures need only the surface. Above 0, the value too is kept wherever it lies within this of zero.
  double band = 0;
};

/// How many heights of the view the anchor may lie from its best place.
constexpr double anchor_leeway = 16;

/// Its pixels hardly grow with distance, so its anchor must lie among the things that it shows.
inline bool has_long_lens(const Camera& camera) {
  return camera.orthographic || camera.height_at(anchor_leeway) < 2;  // An orbit would leave the leeway.
}

/// The best anchor, as far as the camera alone can tell.
inline Vec3 natural_anchor(const Camera& camera) { return has_long_lens(camera) ? camera.target : camera.position; }

/// Whether a scene that was encoded for one camera is precise enough for another.
inline bool serves(const Camera& encoded_for, const Camera& camera) {
  const double moved = length(natural_anchor(camera) - natural_anchor(encoded_for));
  return std::max(moved, encoded_for.target_height()) <= anchor_leeway * camera.target_height();
}

}  // namespace isomarch
