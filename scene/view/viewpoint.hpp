#pragma once

// Floats are most precise near zero, so the device's origin, the *anchor*, lies where the camera needs them to be.
// With an ordinary lens that is the eye: rounding errors then grow with distance just as pixels do.

#include "scene/view/camera.hpp"

#include <optional>
#include <vector>

namespace isomarch {

/// The height of the view at a box: at the target's distance, or as near to that as the box comes.
double view_height_at(const Camera& camera, const Box& box);

/// Something that is drawn in finer steps of detail as the view closes in.
struct Detail {
  Box box;
  double size = 1;
  double steps_per_threefold_zoom = 1;
  /// What it was encoded with.
  int steps = 0;

  /// 0 for a view of the whole.
  int steps_for(double view_height) const;
};

/// What a scene is encoded for.
struct Viewpoint {
  Camera camera;
  /// The device has them, for shapes that are far larger than the view.
  bool doubles = true;
  /// Pictures need only the surface. Above 0, the value too is kept wherever it lies within this of zero.
  double band = 0;
  /// Where the anchor belongs, if rays have shown that the camera does not tell.
  std::optional<Vec3> anchor{};
  /// The encoder fills them in.
  std::vector<Detail> details{};
};

/// How many heights of the view the anchor may lie from its best place.
constexpr double anchor_leeway = 16;

/// Its pixels hardly grow with distance, so its anchor must lie among the things that it shows.
inline bool has_long_lens(const Camera& camera) {
  return camera.orthographic || camera.height_at(anchor_leeway) < 2;  // An orbit would leave the leeway.
}

/// The best anchor, as far as the camera alone can tell.
inline Vec3 natural_anchor(const Camera& camera) { return has_long_lens(camera) ? camera.target : camera.position; }

/// Whether each has the steps that this camera asks for.
bool suit(const std::vector<Detail>& details, const Camera& camera);

/// Whether a scene that was encoded for a viewpoint is precise enough for another camera, and has the same detail.
bool serves(const Viewpoint& encoded_for, const Camera& camera);

}  // namespace isomarch
