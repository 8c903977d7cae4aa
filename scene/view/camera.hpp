#pragma once

#include "scene/document/value.hpp"

namespace isomarch {

struct Camera {
  Vec3 position{0, 0, 5};
  Vec3 target{0};
  Vec3 up{0, 1, 0};
  double fov = 40;  // Vertical, in degrees.
  bool orthographic = false;
  double height = 0;  // Of an orthographic view; 0 for what `fov` shows at the target.
  double aperture = 0;
  double focus = 0;  // 0 for the distance to the target.

  bool operator==(const Camera&) const = default;

  double distance() const { return length(target - position); }
  /// The height of what the picture shows at this depth.
  double height_at(double depth) const;
  double target_height() const { return height_at(distance()); }
};

/// Unit vectors. Where the view runs along `up`, +X is to the right.
struct Basis {
  Vec3 right, up, forward;
};

Basis basis_of(const Vec3& forward, const Vec3& up);
inline Basis basis_of(const Camera& camera) { return basis_of(camera.target - camera.position, camera.up); }

/// Keeps the camera's direction and target, and moves it until `bounds` fills a picture of this width over height.
Camera fit(Camera camera, const Box& bounds, double aspect);

/// Its camera has no position.
bool frames_itself(const Table& document);
/// A document's camera. Without a position it frames `bounds`.
Camera read_camera(const Table& document, const Box& bounds, double aspect);

}  // namespace isomarch
