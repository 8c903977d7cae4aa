// The line that a function's word stays above along a stretch of a ray: see bound.cl.

#include "kernels/field/function_word.cl"
#include "kernels/field/line.cl"
#include "kernels/field/search.cl"

/// In resolutions: a slab that is nearer than this to mattering does not stand in for the function.
#define NEAR_SLAB 8.0f

/// Joins the line of the function's own values, which has its sign already, to that of its box.
FUNCTION Line cut_to_box(Records record, Records function, uint flags, Line own, Segment outer, Segment inner,
                         float length) {
  const float scale = call_result_scale(record[ROW_PARAMETERS]);
  const float4 box = probe_function_box(record, function, outer.start, inner.start);
  const float slack = inner.slack * length;
  if (flags & WORD_NEGATED) {
    const float there = probe_value(probe_function_box(record, function, outer.start + outer.direction * length,
                                                       inner.start + inner.direction * length));
    return min(own, -vec2(probe_value(box), there + slack)) * scale + record_rounding(record);
  }
  const Line tangent = probe_value(box) + vec2(0.0f, dot(probe_gradient(box), inner.direction) * length - slack);
  return (line_start(own) > line_start(tangent) ? own : tangent) * scale - record_rounding(record);
}

FUNCTION Line estimate_line(Records records, Records record, uint flags, Segment outer, float length) {
  const Records function = called_function(records, record);
  const Segment inner = function_segment(record, flags, outer);
  const float value = function_value(record, function, KIND_ESTIMATE, outer.start, inner.start, 0);
  const Line own = ((flags & WORD_NEGATED) ? -value : value) -
                   vec2(0.0f, function_steepness(function) * segment_speed(inner) * length);
  return cut_to_box(record, function, flags, own, outer, inner, length);
}

/// A flush cut is zero on a plane. What is zero beside the point too has a volume, like the inside of an unsigned
/// distance, and only that gives 0.
FUNCTION float solid_value(Records record, Records function, uint flags, float3 outer, float3 inner, float lever,
                           ulong open) {
  bool beside = false;
#pragma unroll 1
  for (;; beside = true) {
    const float value = function_value(record, function, KIND_SOLID, outer, inner, open);
    if (beside || value != 0.0f) return beside && value != 0.0f ? SLIVER : value;
    outer += vec3(37.0f, 53.0f, 71.0f) * (ROUNDING_ERROR * (lever + max3(fabs(outer))));
    inner = function_point(record, flags, outer);
  }
}

/// Beyond its reach on either side only a word's sign matters, and its slab gives that without the function.
FUNCTION Line solid_line(Records records, Records record, uint flags, Segment outer, float length, float resolution,
                         Bound* bound) {
  const Records function = called_function(records, record);
  GLOBAL const Survey* survey = survey_of(records, function);
  const Segment inner = function_segment(record, flags, outer);
  const Leaf leaf = find_leaf(survey, inner.start);
  const float scale = call_result_scale(record[ROW_PARAMETERS]);
  const float rate = leaf.slab.steepness * segment_speed(inner);
  const float level = record_rounding(record) / scale;
  const float reach = record_reach(record) / scale;
  const float sign = (flags & WORD_NEGATED) ? -1.0f : 1.0f;
  const float low = slab_low(&leaf.slab, inner.start);
  const float high = low + leaf.slab.thickness;
  const bool outside = low - level > level - high;
  const float clearance = (outside ? low - level : level - high) - reach;
  const float rise = dot(leaf.slab.gradient, inner.direction);
  const float slack = norm(leaf.slab.gradient) * inner.slack;
  const float closing = slack + (outside ? -rise : rise);
  float valid = distance_within_leaf(&leaf, inner);
  bound->sampled = true;
  Line own;
  if (clearance > NEAR_SLAB * resolution * fabs(closing) + SLIVER) {
    if (closing > 0.0f) valid = min(valid, clearance / closing);
    if (!(survey->flags & SURVEY_JUMPS))
      valid = max(valid, clearance / (survey->steepness * segment_speed(inner) + SLIVER));
    if (outside && reach + level <= 0.0f) valid = max(valid, distance_through_empty(survey, &leaf, inner));
    own = (Line)(sign * (outside ? low : high));
    bound->inexact = true;
  } else {
    const float lever = function_lever(record, function, inner.start);
    const float margin = flush_margin(leaf.slab.steepness, lever);
    const float exact = solid_value(record, function, flags, outer.start, inner.start, lever * scale, leaf.slab.open);
    const float value = exact == 0.0f ? -margin - SLIVER : exact + margin;
    bound->may_jump |= exact == 0.0f;
    own = sign * value - vec2(0.0f, rate * length);
    bound->rate = max(bound->rate, rate * scale);
    bound->margin = max(bound->margin, margin * scale);
    if (leaf.slab.jump > 0.0f) {
      bound->may_jump = true;
      const float least = min(LEAST_STEP * resolution,
                              slab_hides(&leaf.slab) ? leaf.side / (STEPS_IN_HIDING_CELL * segment_speed(inner)) : FAR);
      valid = min(valid, max(safe_distance(fabs(value - level) - reach, rate + SLIVER, leaf.slab.jump,
                                           cube_side(survey->grid.first_cell) / segment_speed(inner)),
                             least));
    }
  }
  bound->valid = min(bound->valid, valid);
  return cut_to_box(record, function, flags, own, outer, inner, length);
}

/// The values that a word may have within a ball.
FUNCTION Interval function_interval(Records records, Records record, uint kind, uint flags, Segment ball, float radius,
                                    float half_side) {
  const Records function = called_function(records, record);
  const Segment inner = function_segment(record, flags, ball);
  const float box = probe_value(probe_function_box(record, function, ball.start, inner.start));
  const float reach = radius * inner.slack;
  Interval range = vec2(-0.25f * FAR, 0.25f * FAR);
  if (is_solid(kind)) {
    float3 half_size = (float3)(0.0f);
    for (int axis = 0; axis < 3; ++axis) {
      const Segment along = {ball.start, half_side * axis_vector(axis), 0.0f};
      half_size += fabs(function_segment(record, flags, along).direction);
    }
    range = sum_up(survey_of(records, function), inner.start, min(half_size, reach)).range;
  }
  range = max(range, box + vec2(-reach, reach)) * call_result_scale(record[ROW_PARAMETERS]) - record_rounding(record);
  return clamp(range, -0.5f * FAR, 0.5f * FAR);
}
