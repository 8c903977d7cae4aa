// What shape files are built from. A *probe* is a field's gradient followed by its value: float3 in the plane,
// float4 in space.
#ifndef ISOMARCH_PROBE_H
#define ISOMARCH_PROBE_H

#include "kernels/portable.h"

BEGIN_PORTABLE

/// What the marcher may assume of a shape's field. None is steeper than 1.
enum {
  FIELD_CONVEX,     // A convex function, as is the exact distance to a convex solid: it stays above its tangents.
  FIELD_LIPSCHITZ,  // Any other field with a gradient.
  FIELD_FRACTAL,    // An estimate of the distance. In place of a gradient, x holds the orbit trap, from 0 to 1.
};

FUNCTION float4 make_probe(float3 gradient, float value) { return with_w(gradient, value); }
FUNCTION float3 probe_gradient(float4 probe) { return xyz(probe); }
FUNCTION float probe_value(float4 probe) { return probe.w; }

FUNCTION float4 probe_point(float3 p) {
  const float squared = dot(p, p) + SLIVER;
  const float inverse = rsqrt(squared);
  return with_w(p * inverse, squared * inverse);
}

FUNCTION float3 probe_point_2d(float x, float y) {
  const float squared = x * x + y * y + SLIVER;
  const float inverse = rsqrt(squared);
  return vec3(x * inverse, y * inverse, squared * inverse);
}

/// The distance to the quadrant a ≤ 0, b ≤ 0. It joins the distances to two sets that lie at right angles.
FUNCTION float3 probe_corner(float a, float b) {
  if (a > 0.0f && b > 0.0f) return probe_point_2d(a, b);
  return a > b ? vec3(1.0f, 0.0f, a) : vec3(0.0f, 1.0f, b);
}

FUNCTION float3 probe_rectangle(float x, float y, float half_x, float half_y) {
  const float3 corner = probe_corner(fabs(x) - half_x, fabs(y) - half_y);
  return vec3(copysign(corner.x, x), copysign(corner.y, y), corner.z);
}

/// Sweeps a section in XZ along Y.
FUNCTION float4 probe_upright(float3 section, float y, float half_height) {
  const float3 corner = probe_corner(section.z, fabs(y) - half_height);
  return vec4(section.x * corner.x, copysign(corner.y, y), section.y * corner.x, corner.z);
}

/// Turns a section in (radius, y) about Y. `radial` is the probe of the distance from that axis.
FUNCTION float4 probe_turned(float3 radial, float3 section) {
  return vec4(radial.x * section.x, section.y, radial.y * section.x, section.z);
}

/// Keeps a fractal's estimate honest. Far away it grows too fast, and inside it says little about the depth.
FUNCTION float4 probe_fractal(float estimate, float trap, float to_bound, float bound, float scale) {
  return vec4(clamp(trap, 0.0f, 1.0f), 0.0f, 0.0f, scale * max(to_bound, clamp(estimate, -0.02f, 0.25f * bound)));
}

END_PORTABLE

#endif
