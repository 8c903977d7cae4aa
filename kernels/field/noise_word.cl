// Evaluating a noise graph, for a DISPLACE, a MORPH or a pattern.

#include "kernels/field/graph.cl"

#define TRY_GRAPH(index) \
  if (is_lone || routine == index) jet = jet_routine_##index(records, rows, &walk);

/// The error is less than `tolerance`.
FUNCTION RoughJet evaluate_graph(Records records, Records function, Segment segment, float length, float tolerance) {
  Walk walk = {segment, length, tolerance, 0.0f};
  Jet jet = jet_constant(0.0f);
  CALL_AMONG(FOR_EACH_GRAPH, TRY_GRAPH);
  return make_rough_jet(limited(jet), walk.error);
}

/// For a segment in the record's frame.
FUNCTION RoughJet evaluate_word(Records records, Records record, Segment segment, float length, float tolerance) {
  const float4 call = record[ROW_PARAMETERS];
  const float result_scale = call_result_scale(call);
  const RoughJet result =
      evaluate_graph(records, records + call_function(call), scaled_segment(segment, call_point_scale(call)), length,
                     tolerance / (fabs(result_scale) + SLIVER));
  return make_rough_jet(jet_scale(rough_jet(result), result_scale), rough_error(result) * fabs(result_scale));
}

/// The share of a morph's second operand.
FUNCTION Jet morph_amount(Records records, Records record, Segment segment, float length) {
  return jet_saturate(rough_jet(evaluate_word(records, record, segment, length, 0.0f)), length);
}

FUNCTION bool is_displace(uint kind) { return USES_KIND(KIND_DISPLACE) && kind == KIND_DISPLACE; }
FUNCTION bool is_morph(uint kind) { return USES_KIND(KIND_MORPH) && kind == KIND_MORPH; }
FUNCTION bool is_paint(uint kind) { return USES_KIND(KIND_PAINT) && kind == KIND_PAINT; }
FUNCTION bool closes_group(uint kind) { return kind == KIND_CLOSE || is_paint(kind) || is_morph(kind); }
