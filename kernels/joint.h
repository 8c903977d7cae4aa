// Smooth and chamfered joints. Quilez's quadratic smooth minimum is min(a, b) - overlap² / 4k.
#ifndef ISOMARCH_JOINT_H
#define ISOMARCH_JOINT_H

#include "kernels/portable.h"

BEGIN_PORTABLE

/// The k of a hard joint. It is not zero, so that one formula without a branch serves every joint.
#define HARD_JOINT 1e-20f

/// From 0, where the operands differ by k or more, to 1 where they are equal.
FUNCTION float joint_overlap(float a, float b, float k) { return max(1.0f - fabs(a - b) * (1.0f / k), 0.0f); }

/// How far the joint's value lies below the minimum, or above the maximum.
FUNCTION float joint_depth(float overlap, float k, bool chamfer) {
  return chamfer ? 0.5f * k * overlap : 0.25f * k * overlap * overlap;
}

/// The derivative of the joint's value by the operand that loses.
FUNCTION float joint_share(float overlap, bool chamfer) { return chamfer && overlap > 0.0f ? 0.5f : 0.5f * overlap; }

FUNCTION float smooth_min(float a, float b, float k, bool chamfer) {
  return min(a, b) - joint_depth(joint_overlap(a, b, k), k, chamfer);
}

END_PORTABLE

#endif
