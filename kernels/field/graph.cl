// What the routines of noise graphs are made of. They work on jets, and their leaves leave out the octaves that a ray
// cannot see.

#include "kernels/field/noise.cl"
#include "kernels/function/calls.cl"
#include "kernels/function/integers.h"

/// The segment that a graph is evaluated along.
typedef struct {
  Segment segment;
  float length;
  float tolerance;
  float error;  // What the leaves have left out so far, which is less than the tolerance.
} Walk;

FUNCTION Jet limited(Jet a) { return clamp(a, -JET_LIMIT, JET_LIMIT); }

FUNCTION Jet graph_add(const Walk* walk, Jet a, Jet b) { return a + b; }
FUNCTION Jet graph_subtract(const Walk* walk, Jet a, Jet b) { return a + jet_negate(b); }
FUNCTION Jet graph_multiply(const Walk* walk, Jet a, Jet b) { return limited(jet_multiply(a, b, walk->length)); }
FUNCTION Jet graph_divide(const Walk* walk, Jet a, Jet b) {
  return graph_multiply(walk, a, limited(jet_reciprocal(b, walk->length)));
}
FUNCTION Jet graph_min(const Walk* walk, Jet a, Jet b) { return jet_min(a, b, walk->length); }
FUNCTION Jet graph_max(const Walk* walk, Jet a, Jet b) { return jet_max(a, b, walk->length); }
FUNCTION Jet graph_ease(const Walk* walk, Jet a) { return jet_smoothstep(limited(a), walk->length); }

FUNCTION Jet graph_mix(const Walk* walk, Jet a, Jet b, Jet weight) {
  const bool is_fixed = jet_least_slope(weight) == 0.0f && jet_greatest_slope(weight) == 0.0f;
  if (is_fixed && (jet_value(weight) == 0.0f || jet_value(weight) == 1.0f)) return jet_value(weight) == 0.0f ? a : b;
  return a + graph_multiply(walk, b + jet_negate(a), weight);
}

FUNCTION Segment shifted_segment(Segment segment, Jet x, Jet y, Jet z) {
  const float3 least = vec3(jet_least_slope(x), jet_least_slope(y), jet_least_slope(z));
  const float3 most = vec3(jet_greatest_slope(x), jet_greatest_slope(y), jet_greatest_slope(z));
  segment.start += vec3(jet_value(x), jet_value(y), jet_value(z));
  segment.direction += 0.5f * (least + most);
  segment.slack += 0.5f * norm(most - least);
  return segment;
}

/// The host defines NOISE_LEAF, so that many leaves share their code and a few are inlined.
NOISE_LEAF RoughJet rough_octaves(Records rows, bool ridged, float3 start, float3 direction, float slack, float length,
                                  float tolerance) {
  float error = 0.0f;
  const Jet jet = octaves_jet(rows, ridged, (Segment){start, direction, slack}, length, tolerance, &error);
  return make_rough_jet(jet, error);
}

NOISE_LEAF Jet shared_voronoi(float4 head, float3 start, float3 direction, float slack, float length) {
  return nearest_seed_jet(head, (Segment){start, direction, slack}, length);
}

FUNCTION Jet leaf_of_octaves(Records rows, bool ridged, Walk* walk, Segment segment) {
  const RoughJet rough =
      rough_octaves(rows, ridged, segment.start, segment.direction, segment.slack, walk->length, walk->tolerance);
  walk->error = max(walk->error, rough_error(rough));
  return rough_jet(rough);
}

FUNCTION Jet perlin_jet(Records records, Records rows, Walk* walk, Jet x, Jet y, Jet z) {
  return leaf_of_octaves(rows, false, walk, shifted_segment(walk->segment, x, y, z));
}

FUNCTION Jet ridged_jet(Records records, Records rows, Walk* walk, Jet x, Jet y, Jet z) {
  return leaf_of_octaves(rows, true, walk, shifted_segment(walk->segment, x, y, z));
}

FUNCTION Jet voronoi_jet(Records records, Records rows, Walk* walk, Jet x, Jet y, Jet z) {
  const Segment segment = shifted_segment(walk->segment, x, y, z);
  return shared_voronoi(rows[0], segment.start, segment.direction, segment.slack, walk->length);
}

/// It is kept within the amplitude that the boxes around it allow for. What is no number counts as 0.
FUNCTION float noise_call_value(Records records, float4 call, float3 p) {
  const float value = call_number(records + call_function(call), p, 0).x;
  return value == value ? clamp(value, -call_amplitude(call), call_amplitude(call)) : 0.0f;
}

/// Along a stretch a shader has only its steepness. At a point, its slope is the gentler of two differences.
FUNCTION Jet call_jet(Records records, Records rows, Walk* walk, Jet x, Jet y, Jet z) {
  const Segment segment = shifted_segment(walk->segment, x, y, z);
  const float4 call = rows[0];
  const float value = noise_call_value(records, call, segment.start);
  const float speed = segment_speed(segment);
  if (walk->length > 0.0f || speed == 0.0f) {
    const float steepest = noise_call_jumps(call) ? JET_LIMIT : noise_call_steepness(call) * speed;
    return make_jet(value, -steepest, steepest);
  }
  const float step =
      0x1p-13f *
      (max3(fabs(segment.start)) + plain_divide(0.25f * call_amplitude(call), noise_call_steepness(call) + 1e-3f)) /
      speed;
  const float ahead = noise_call_value(records, call, segment.start + step * segment.direction) - value;
  const float behind = value - noise_call_value(records, call, segment.start - step * segment.direction);
  const float change = fabs(ahead - behind) < 0.5f * fabs(ahead + behind) ? 0.5f * (ahead + behind)
                       : fabs(ahead) < fabs(behind)                       ? ahead
                                                                          : behind;
  return make_jet(value, change / step, change / step);
}
