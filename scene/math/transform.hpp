#pragma once

#include "scene/math/space.hpp"

namespace isomarch {

/// An affine map from a node's frame to an outer one.
struct Transform {
  Mat3 linear{1.0};
  Vec3 shift{0.0};
  /// What the node's field values are multiplied by: the product of the smallest scale factors.
  double value_scale = 1;

  Vec3 operator()(const Vec3& point) const { return linear * point + shift; }
  Box operator()(const Box& box) const;
  /// Half the extents of the image of a unit ball.
  Vec3 ball_extents() const;
};

/// Applies `inner` first.
Transform operator*(const Transform& outer, const Transform& inner);

Transform inverse(const Transform& transform);

Transform translation(const Vec3& shift);
Transform scaling(const Vec3& factors);
/// About fixed X, then Y, then Z.
Transform rotation(const Vec3& degrees);
Transform affine(const Mat3& linear, const Vec3& shift);

/// The multiple of `period`, in the frame's own axes, that lies nearest to an outer point. A period of 0 gives 0.
Vec3 nearest_repeat(const Transform& frame, const Vec3& period, const Vec3& point);

}  // namespace isomarch
