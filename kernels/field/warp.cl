// What warps make of segments.

#include "kernels/field/search.cl"
#include "kernels/function/calls.cl"
#include "kernels/function/slab.cl"

#define USES_WARP(type) (((SCENE_WARPS) >> (type)) & 1)

typedef struct {
  Segment segment;
  /// The segment is right for this distance only.
  float valid;
  /// For this distance it cannot come near the warp's children.
  float clear;
  bool may_jump;
} Warped;

/// `stretch` bounds the warp's derivative, and `curvature` the second derivative along the straight direction.
FUNCTION float warped_slack(float slack, float stretch, float curvature, float length) {
  return min(slack * stretch + 0.5f * curvature * length, 1e9f);
}

FUNCTION Warped untwist(Segment in, float rate, float length) {
  const float c = cos_of(cos_sin(rate * in.start.y));
  const float s = sin_of(cos_sin(rate * in.start.y));
  const float3 p = vec3(c * in.start.x - s * in.start.z, in.start.y, s * in.start.x + c * in.start.z);
  const float3 d = in.direction;
  const float spin = rate * d.y;
  const float sideways = sqrt(d.x * d.x + d.z * d.z);
  const float radius = sqrt(p.x * p.x + p.z * p.z) + (sideways + in.slack) * length;
  const float shear = fabs(rate) * radius;
  const float slack = warped_slack(in.slack, 0.5f * (shear + sqrt(shear * shear + 4.0f)),
                                   fabs(spin) * (2.0f * sideways + fabs(spin) * radius), length);
  return (Warped){{p, vec3(c * d.x - s * d.z - spin * p.z, d.y, s * d.x + c * d.z + spin * p.x), slack}, FAR, 0.0f};
}

FUNCTION Warped unbend(Segment in, float radius, float shift, float length) {
  const float3 polar = probe_point_2d(in.start.x, radius - in.start.y);
  const float sine = probe_gradient_2d(polar).x;
  const float cosine = probe_gradient_2d(polar).y;
  const float from_centre = probe_value_2d(polar);
  const float3 d = in.direction;
  const float planar_speed = sqrt(d.x * d.x + d.y * d.y);
  // The angle changes without bound at the centre, and jumps on the half-plane beyond it.
  float valid = 0.5f * from_centre / (planar_speed + in.slack + SLIVER);
  const float closing = in.slack - copysign(1.0f, in.start.x) * d.x;
  if (cosine < 0.0f && closing > 0.0f) valid = min(valid, fabs(in.start.x) / closing);

  length = min(length, valid);
  const float nearest = from_centre - (planar_speed + in.slack) * length;
  const float stretch = max(1.0f, radius / nearest);
  const float3 p = vec3(radius * atan2(sine, cosine) + shift, radius - from_centre, in.start.z);
  const float3 direction = vec3((d.x * cosine + d.y * sine) * radius / from_centre, d.y * cosine - d.x * sine, d.z);
  const float slack = warped_slack(in.slack, stretch, 1.42f * stretch * square(planar_speed) / nearest, length);
  return (Warped){{p, direction, slack}, valid, 0.0f};
}

/// The distance from the axis is convex along a ray. It bends sharply near the axis, but is never faster than the ray.
FUNCTION Warped unrevolve(Segment in, float length) {
  const float3 radial = probe_point_2d(in.start.x + 1e-14f, in.start.z);
  const float from_axis = probe_value_2d(radial);
  const float outwards = dot(probe_gradient_2d(radial), in.direction.xz);
  const float squared_speed = dot(in.direction.xz, in.direction.xz);
  const float2 end = in.start.xz + in.direction.xz * length;
  // How much steeper its chord is than its tangent.
  const float excess =
      max((2.0f * from_axis * outwards + squared_speed * length) / (sqrt(dot(end, end)) + from_axis) - outwards, 0.0f);
  return (Warped){{vec3(from_axis, in.start.y, 0.0f), vec3(outwards + 0.5f * excess, in.direction.y, 0.0f),
                   in.slack + 0.5f * excess},
                  FAR,
                  0.0f};
}

FUNCTION Warped fold(Segment in, Records rows) {
  const float3 period = rows[TILE_PERIOD].xyz;
  const float3 low = rows[TILE_LOW].xyz;
  const float3 high = rows[TILE_HIGH].xyz;
  const int3 repeats = period > 0.0f;
  const float3 p =
      in.start - period * floor((in.start - rows[TILE_MIDDLE].xyz) / select((float3)(1.0f), period, repeats) + 0.5f);

  // For each axis: how long the point needs to reach the box of this copy, and of the next on either side.
  const float3 per_rise = 1.0f / max(in.slack + in.direction, 1e-12f);
  const float3 per_fall = 1.0f / max(in.slack - in.direction, 1e-12f);
  const float3 to_own = max((low - p) * per_rise, (p - high) * per_fall);
  const float3 to_next =
      select((float3)(FAR), min((low + period - p) * per_rise, (p + period - high) * per_fall), repeats);
  return (Warped){{p, in.direction, in.slack}, max(min3(to_next), 0.0f), max(max3(min(to_own, to_next)), 0.0f)};
}

FUNCTION bool is_deform(Records record) {
  return USES_WARP(WARP_DEFORM) && warp_type(record[ROW_PARAMETERS]) == WARP_DEFORM;
}

/// Where a deform takes a point of its record's frame.
FUNCTION float3 deform_point(Records records, float4 warp, float3 p) {
  return deformed(records + deform_function(warp), p / deform_scale(warp)) * deform_scale(warp);
}

/// Only how fast the point may move is known, so any segment becomes a ball. Across a jump, rays take short steps.
FUNCTION Warped undeform(Records records, Segment in, float4 warp, float length, float resolution) {
  GLOBAL const Survey* survey = survey_of(records, records + deform_function(warp));
  const Segment inner = scaled_segment(in, 1.0f / deform_scale(warp));
  Warped warped = {{deform_point(records, warp, in.start), (float3)(0.0f), segment_speed(in)}, FAR, 0.0f, false};
  if (resolution == 0.0f) {
    const Summary summary = sum_up(survey, inner.start, (float3)(length * segment_speed(inner)));
    warped.segment.slack *= summary.steepness;
    if (summary.jumps) warped.valid = 0.0f;
  } else if (survey->flags & SURVEY_UNIFORM) {
    warped.segment.slack *= survey->steepness;
  } else {
    const Leaf leaf = find_leaf(survey, inner.start);
    warped.segment.slack *= leaf.slab.steepness;
    warped.may_jump = leaf.slab.jump > 0.0f;
    warped.valid = min(distance_within_leaf(&leaf, inner), warped.may_jump ? LEAST_STEP * resolution : FAR);
  }
  return warped;
}

FUNCTION Warped enter_built_in_warp(Records record, Segment in, float length) {
  const float4 warp = record[ROW_PARAMETERS];
  if (USES_WARP(WARP_TWIST) && warp_type(warp) == WARP_TWIST) return untwist(in, twist_rate(warp), length);
  if (USES_WARP(WARP_BEND) && warp_type(warp) == WARP_BEND)
    return unbend(in, bend_radius(warp), bend_shift(warp), length);
  if (USES_WARP(WARP_REVOLVE) && warp_type(warp) == WARP_REVOLVE) return unrevolve(in, length);
  if (USES_WARP(WARP_TILE)) return fold(in, record + ROW_PARAMETERS);
  return (Warped){in, FAR, 0.0f};
}

/// Takes a segment of `length` into the frame of a warp's children. `resolution` is a ray's, and 0 for a cell's ball.
FUNCTION Warped enter_warp(Records records, Records record, uint flags, Segment segment, float length,
                           float resolution) {
  const Segment in = local_segment(record, flags, segment);
  if (is_deform(record)) return undeform(records, in, record[ROW_PARAMETERS], length, resolution);
  return enter_built_in_warp(record, in, length);
}

FUNCTION bool is_warp(uint flags) { return SCENE_WARPS != 0 && (flags & WORD_WARP); }
