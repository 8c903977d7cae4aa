// What shape files are built from. A *probe* is a field's gradient followed by its value: float3 in the plane,
// float4 in space.
#ifndef ISOMARCH_PROBE_H
#define ISOMARCH_PROBE_H

#include "kernels/function/reals.h"
#include "kernels/portable.h"

BEGIN_PORTABLE

/// What the marcher may assume of a shape's field. None is steeper than 1.
enum {
  FIELD_CONVEX,     // A convex function, as is the exact distance to a convex solid: it stays above its tangents.
  FIELD_LIPSCHITZ,  // Any other field with a gradient.
  FIELD_FRACTAL,    // An estimate of the distance. In place of a gradient it has the orbit trap, from 0 to 1.
};

FUNCTION float4 make_probe(float3 gradient, float value) { return with_w(gradient, value); }
FUNCTION float3 probe_gradient(float4 probe) { return xyz(probe); }
FUNCTION float probe_value(float4 probe) { return probe.w; }

FUNCTION float3 make_probe_2d(float slope_x, float slope_y, float value) { return vec3(slope_x, slope_y, value); }
FUNCTION float2 probe_gradient_2d(float3 probe) { return vec2(probe.x, probe.y); }
FUNCTION float probe_value_2d(float3 probe) { return probe.z; }

FUNCTION float4 make_fractal_probe(float trap, float value) { return vec4(trap, 0.0f, 0.0f, value); }
FUNCTION float probe_trap(float4 probe) { return probe.x; }

/// Moves the surface outwards.
FUNCTION float4 probe_grown(float4 probe, float distance) {
  return make_probe(probe_gradient(probe), probe_value(probe) - distance);
}

FUNCTION float3 probe_grown_2d(float3 probe, float distance) {
  const float2 gradient = probe_gradient_2d(probe);
  return make_probe_2d(gradient.x, gradient.y, probe_value_2d(probe) - distance);
}

/// The distance from the origin.
FUNCTION float4 probe_point(float3 p) {
  const float squared = dot(p, p) + SLIVER;
  const float inverse = rsqrt(squared);
  return make_probe(p * inverse, squared * inverse);
}

FUNCTION float3 probe_point_2d(float x, float y) {
  const float squared = x * x + y * y + SLIVER;
  const float inverse = rsqrt(squared);
  return make_probe_2d(x * inverse, y * inverse, squared * inverse);
}

/// The distance to the quadrant a ≤ 0, b ≤ 0. It joins the distances to two sets that lie at right angles.
FUNCTION float3 probe_corner(float a, float b) {
  if (a > 0.0f && b > 0.0f) return probe_point_2d(a, b);
  // A choice between two calls would stay a branch on NVIDIA's compiler, which costs scenes of boxes 5%.
  return make_probe_2d(a > b ? 1.0f : 0.0f, a > b ? 0.0f : 1.0f, a > b ? a : b);
}

FUNCTION float3 probe_rectangle(float x, float y, float half_x, float half_y) {
  const float3 corner = probe_corner(fabs(x) - half_x, fabs(y) - half_y);
  const float2 gradient = probe_gradient_2d(corner);
  return make_probe_2d(copysign(gradient.x, x), copysign(gradient.y, y), probe_value_2d(corner));
}

/// Sweeps a section in XZ along Y.
FUNCTION float4 probe_upright(float3 section, float y, float half_height) {
  const float3 corner = probe_corner(probe_value_2d(section), fabs(y) - half_height);
  const float2 outwards = probe_gradient_2d(section);
  const float side_weight = probe_gradient_2d(corner).x;
  const float cap_weight = probe_gradient_2d(corner).y;
  return make_probe(vec3(outwards.x * side_weight, copysign(cap_weight, y), outwards.y * side_weight),
                    probe_value_2d(corner));
}

/// Turns a section in (radius, y) about Y. `radial` is the probe of the distance from that axis.
FUNCTION float4 probe_turned(float3 radial, float3 section) {
  const float2 outwards = probe_gradient_2d(radial);
  const float2 slope = probe_gradient_2d(section);
  return make_probe(vec3(outwards.x * slope.x, slope.y, outwards.y * slope.x), probe_value_2d(section));
}

/// Hubbard and Douady's estimate of the distance, times the orbit's stretch, with a margin. It is 0 for an orbit that
/// ends at the radius whose inverse is `per_surface`.
FUNCTION float escape_potential(float radius, float per_surface) {
  const float margin_times_ln_2 = 0.27725887f;
  return margin_times_ln_2 * max(radius, 0.4f) * plain_log2(radius * per_surface);
}

/// Keeps a fractal's estimate honest. Far away it grows too fast, and inside it says little about the depth.
FUNCTION float4 probe_fractal(float estimate, float trap, float to_bound, float bound, float scale) {
  const float deepest = -0.02f;
  const float farthest = 0.25f * bound;
  return make_fractal_probe(clamp(trap, 0.0f, 1.0f), scale * max(to_bound, clamp(estimate, deepest, farthest)));
}

END_PORTABLE

#endif
