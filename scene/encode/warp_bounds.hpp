#pragma once

// Where a warp takes the contents of a box.

#include "scene/math/space.hpp"

namespace isomarch {

/// `rate` is in radians.
Box twisted(const Box& box, double rate);

/// For the part of the box that lies on turn `turn` of the circle, whose `radius` is positive.
Box bent(const Box& box, double radius, int turn);

Box revolved(const Box& box);

Box tiled(const Box& box, const Vec3& spacing);

}  // namespace isomarch
