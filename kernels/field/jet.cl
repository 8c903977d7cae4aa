// Slope arithmetic (Krawczyk and Neumaier, "Interval Slopes for Rational Functions", 1985).
//
// A *jet* (value, least slope, greatest slope) encloses a function along a segment: at any distance s up to the
// segment's length it lies within value + s × slope. With length 0 the slopes are the exact derivative.

#include "kernels/field/segment.cl"

typedef float3 Jet;

FUNCTION Jet make_jet(float value, float least_slope, float greatest_slope) {
  return vec3(value, least_slope, greatest_slope);
}
FUNCTION float jet_value(Jet a) { return a.x; }
FUNCTION float jet_least_slope(Jet a) { return a.y; }
FUNCTION float jet_greatest_slope(Jet a) { return a.z; }
FUNCTION Interval jet_slopes(Jet a) { return a.yz; }
FUNCTION Jet jet_reversed(Jet a) { return a.xzy; }

/// The jet of a simpler function, and its error: how far that may lie from the true one.
typedef float4 RoughJet;

FUNCTION RoughJet make_rough_jet(Jet jet, float error) { return with_w(jet, error); }
FUNCTION Jet rough_jet(RoughJet rough) { return rough.xyz; }
FUNCTION float rough_error(RoughJet rough) { return rough.w; }

/// Values and slopes are kept below this, so that their products stay finite.
#define JET_LIMIT 1e15f

FUNCTION Jet jet_constant(float value) { return make_jet(value, 0.0f, 0.0f); }
FUNCTION Jet jet_negate(Jet a) { return -jet_reversed(a); }
FUNCTION Jet jet_scale(Jet a, float factor) { return (factor < 0.0f ? jet_reversed(a) : a) * factor; }

/// The least and greatest value along the segment.
FUNCTION Interval jet_range(Jet a, float length) {
  return jet_value(a) + length * vec2(min(jet_least_slope(a), 0.0f), max(jet_greatest_slope(a), 0.0f));
}

FUNCTION Interval interval_product(Interval a, Interval b) {
  const float4 products = vec4(low_end(a), low_end(a), high_end(a), high_end(a)) * (float4)(b, b);
  const float2 lesser = min(products.lo, products.hi);
  const float2 greater = max(products.lo, products.hi);
  return vec2(min(lesser.lo, lesser.hi), max(greater.lo, greater.hi));
}

/// f(a), given f at a's value and bounds on the slopes of f's chords from there.
FUNCTION Jet jet_chain(float value, Interval chords, Jet a) {
  return (Jet)(value, interval_product(chords, jet_slopes(a)));
}

FUNCTION Jet jet_multiply(Jet a, Jet b, float length) {
  return jet_scale(a, jet_value(b)) + (Jet)(0.0f, interval_product(jet_range(a, length), jet_slopes(b)));
}

FUNCTION Jet jet_square(Jet a, float length) {
  return jet_chain(jet_value(a) * jet_value(a), jet_range(a, length) + jet_value(a), a);
}

FUNCTION Jet jet_abs(Jet a, float length) {
  const Interval range = jet_range(a, length);
  return jet_chain(fabs(jet_value(a)), (range + jet_value(a)) / (fabs(range) + (fabs(jet_value(a)) + SLIVER)), a);
}

/// The other operand matters only if it can close the gap within the segment.
FUNCTION Jet jet_min(Jet a, Jet b, float length) {
  const Jet lower = jet_value(a) < jet_value(b) ? a : b;
  const Jet upper = jet_value(a) < jet_value(b) ? b : a;
  return make_jet(
      jet_value(lower),
      min(jet_least_slope(lower), jet_least_slope(upper) + (jet_value(upper) - jet_value(lower)) / max(length, 1e-20f)),
      jet_greatest_slope(lower));
}

FUNCTION Jet jet_max(Jet a, Jet b, float length) { return jet_negate(jet_min(jet_negate(a), jet_negate(b), length)); }

FUNCTION Jet jet_saturate(Jet a, float length) {
  return jet_max(jet_min(a, jet_constant(1.0f), length), jet_constant(0.0f), length);
}

FUNCTION Jet jet_reciprocal(Jet a, float length) {
  const Interval range = jet_range(a, length);
  const float value = copysign(1.0f / max(fabs(jet_value(a)), 1e-15f), jet_value(a));
  if (low_end(range) < 1e-15f && high_end(range) > -1e-15f) return make_jet(value, -JET_LIMIT, JET_LIMIT);
  return jet_chain(value, max(-value / (jet_value(a) > 0.0f ? range : reversed(range)), -JET_LIMIT), a);
}

FUNCTION float jet_deviation(Jet a, float length) { return length * max(-jet_least_slope(a), jet_greatest_slope(a)); }

/// 3t² - 2t³ of a jet that is clamped to [0, 1].
FUNCTION Jet jet_smoothstep(Jet a, float length) {
  const Jet t = jet_saturate(a, length);
  const Interval chords = 6.0f * jet_value(t) * (1.0f - jet_value(t)) + vec2(-3.0f, 3.0f) * jet_deviation(t, length);
  return jet_chain(jet_value(t) * jet_value(t) * (3.0f - 2.0f * jet_value(t)), clamp(chords, 0.0f, 1.5f), t);
}
