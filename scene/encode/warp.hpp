#pragma once

// A *warp* moves the point for the words within it. kernels/field/warp.cl has the device's side of each.

#include "scene/encode/encoder.hpp"

namespace isomarch {

struct Warp {
  /// Its parameters, as kernels/layout.h makes them. The first row starts with its WARP_*.
  glm::vec4 first_row;
  std::array<Vec3, 4> vectors{};
  /// Where it takes the contents of a box.
  std::function<Box(const Box&)> move;
  /// How far beside its centre it turns.
  double radius = 0;
};

/// Writes `body` within a warp, which is placed by `before`, and the body within it by `after`. `describe` runs after
/// the body, whose extent it is given. Within a warp, lengths are the node's own times its value scale.
Extent write_warp(Encoder& encoder, const Transform& before, const Transform& after, const Body& body,
                  const std::function<Warp(const Extent&)>& describe, const Context& context, const Joint& joint,
                  const Place& place);

/// The bounds of (r cos a, r sin a, 0) over ranges of r and a.
Box sector(const Vec2& radii, const Vec2& angles);

}  // namespace isomarch
