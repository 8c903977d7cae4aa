// The interpreter of formulas and noise graphs.

#include "kernels/field/noise.cl"

#define USES_OPERATION(operation) (((SCENE_OPERATIONS) >> (operation)) & 1)
#define IS(name) (USES_OPERATION(name) && operation == (name))

FUNCTION Jet coordinate_jet(Segment segment, int axis) {
  const float start = axis == 0 ? segment.start.x : axis == 1 ? segment.start.y : segment.start.z;
  const float rate = axis == 0 ? segment.direction.x : axis == 1 ? segment.direction.y : segment.direction.z;
  return make_jet(start, rate - segment.slack, rate + segment.slack);
}

/// As libnoise's Select.
FUNCTION Jet select_jet(Jet a, Jet b, Jet control, float4 row, float length) {
  const Jet within =
      jet_min(control - jet_constant(select_lower(row)), jet_negate(control) + jet_constant(select_upper(row)), length);
  const Jet weight = jet_smoothstep(within * (0.5f / select_falloff(row)) + jet_constant(0.5f), length);
  const Jet chosen = jet_value(weight) < 0.5f ? a : b;
  if (jet_least_slope(weight) == 0.0f && jet_greatest_slope(weight) == 0.0f &&
      (jet_value(weight) == 0.0f || jet_value(weight) == 1.0f))
    return chosen;
  return a + jet_multiply(b + jet_negate(a), weight, length);
}

FUNCTION Segment shift_segment(Segment segment, Jet x, Jet y, Jet z, float amount) {
  const float3 least = vec3(jet_least_slope(x), jet_least_slope(y), jet_least_slope(z));
  const float3 most = vec3(jet_greatest_slope(x), jet_greatest_slope(y), jet_greatest_slope(z));
  segment.start += amount * vec3(jet_value(x), jet_value(y), jet_value(z));
  segment.direction += 0.5f * amount * (least + most);
  segment.slack += 0.5f * fabs(amount) * norm(most - least);
  return segment;
}

FUNCTION Jet change_jet(int operation, Jet a, float parameter, float length) {
  if (IS(EXPR_ABS)) return jet_abs(a, length);
  if (IS(EXPR_SQUARE)) return jet_square(a, length);
  if (IS(EXPR_POWER)) return jet_power(a, parameter, length);
  if (IS(EXPR_RECIPROCAL)) return jet_reciprocal(a, length);
  if (IS(EXPR_SQRT)) return jet_sqrt(a, length);
  if (IS(EXPR_EXP)) return jet_exp(a, length);
  if (IS(EXPR_LOG)) return jet_log(a, length);
  if (IS(EXPR_SIN)) return jet_sin(a, parameter, length);
  return jet_negate(a);
}

FUNCTION Jet join_jets(int operation, Jet a, Jet b, bool swapped, float length) {
  if (IS(EXPR_MULTIPLY)) return jet_multiply(a, b, length);
  if (IS(EXPR_MIN)) return jet_min(a, b, length);
  if (IS(EXPR_MAX)) return jet_max(a, b, length);
  if (IS(EXPR_ATAN2)) return jet_atan2(swapped ? b : a, swapped ? a : b, length);
  return a + b;
}

/// The error is less than `tolerance`. It is not inlined, since it is long and has several callers.
__attribute__((noinline)) RoughJet evaluate_expression(Records rows, float3 start, float3 direction, float slack,
                                                       float length, float tolerance) {
  Segment segment = {start, direction, slack};
  Jet stack[EXPRESSION_STACK];
  Segment unwarped[EXPRESSION_WARPS];
  int depth = 0;
  int warps = 0;
  float error = 0.0f;
  Jet top = jet_constant(0.0f);
  for (float4 row = *rows; operation_code(row) != EXPR_END; row = *++rows) {
    const int operation = operation_code(row);
    const float parameter = operation_parameter(row);
    if (operation <= EXPR_VORONOI) {
      stack[depth++] = top;
      top = IS(EXPR_COORDINATE) ? coordinate_jet(segment, (int)parameter) : jet_constant(parameter);
      if (IS(EXPR_PERLIN) || IS(EXPR_RIDGED))
        top = octaves_jet(rows, IS(EXPR_RIDGED), segment, length, tolerance, &error);
      if (IS(EXPR_VORONOI)) top = voronoi_jet(row, segment, length);
      if (operation >= EXPR_PERLIN) ++rows;
    } else if (operation < EXPR_UNWARP) {
      top = change_jet(operation, top, parameter, length);
    } else if (IS(EXPR_UNWARP)) {
      segment = unwarped[--warps];
    } else if (operation < EXPR_SELECT) {
      top = join_jets(operation, stack[--depth], top, parameter != 0.0f, length);
    } else if (IS(EXPR_SELECT)) {
      depth -= 2;
      top = select_jet(stack[depth], stack[depth + 1], top, row, length);
    } else if (IS(EXPR_WARP)) {
      depth -= 3;
      unwarped[warps++] = segment;
      segment = shift_segment(segment, stack[depth + 1], stack[depth + 2], top, parameter);
      top = stack[depth];
    }
    top = clamp(top, -JET_LIMIT, JET_LIMIT);
  }
  return make_rough_jet(top, error);
}

/// Evaluates a FORMULA or DISPLACE word, for a segment in its record's frame.
FUNCTION RoughJet evaluate_word(Records records, Records record, Segment segment, float length, float tolerance) {
  const float4 call = record[ROW_PARAMETERS];
  const float point_scale = call_point_scale(call);
  const float result_scale = call_result_scale(call);
  const RoughJet result =
      evaluate_expression(records + call_expression(call), segment.start * point_scale, segment.direction * point_scale,
                          segment.slack * point_scale, length, tolerance / (fabs(result_scale) + SLIVER));
  return make_rough_jet(jet_scale(rough_jet(result), result_scale) - jet_constant(record_rounding(record)),
                        rough_error(result) * fabs(result_scale));
}

FUNCTION bool is_formula(uint kind) { return USES_KIND(KIND_FORMULA) && kind == KIND_FORMULA; }
FUNCTION bool is_displace(uint kind) { return USES_KIND(KIND_DISPLACE) && kind == KIND_DISPLACE; }
FUNCTION bool is_paint(uint kind) { return USES_KIND(KIND_PAINT) && kind == KIND_PAINT; }
