// Slope arithmetic (Krawczyk and Neumaier, "Interval Slopes for Rational Functions", 1985).
//
// A *jet* (value, least slope, greatest slope) encloses a function along a segment: at any distance s up to the
// segment's length it lies within value + s × slope. With length 0 the slopes are the exact derivative.

#include "kernels/portable.h"

typedef float3 Jet;

/// Values and slopes are kept below this, so that their products stay finite.
#define JET_LIMIT 1e15f

FUNCTION Jet jet_constant(float value) { return vec3(value, 0.0f, 0.0f); }
FUNCTION Jet jet_negate(Jet a) { return -a.xzy; }
FUNCTION Jet jet_scale(Jet a, float factor) { return (factor < 0.0f ? a.xzy : a) * factor; }

/// The least and greatest value along the segment.
FUNCTION float2 jet_range(Jet a, float length) { return a.x + length * vec2(min(a.y, 0.0f), max(a.z, 0.0f)); }

FUNCTION float2 interval_product(float2 a, float2 b) {
  const float4 products = a.xxyy * b.xyxy;
  const float2 low = min(products.xy, products.zw);
  const float2 high = max(products.xy, products.zw);
  return vec2(min(low.x, low.y), max(high.x, high.y));
}

/// f(a), given f at a's value and bounds on the slopes of f's chords from there.
FUNCTION Jet jet_chain(float value, float2 chords, Jet a) { return (Jet)(value, interval_product(chords, a.yz)); }

FUNCTION Jet jet_multiply(Jet a, Jet b, float length) {
  return jet_scale(a, b.x) + (Jet)(0.0f, interval_product(jet_range(a, length), b.yz));
}

FUNCTION Jet jet_square(Jet a, float length) { return jet_chain(a.x * a.x, jet_range(a, length) + a.x, a); }

FUNCTION Jet jet_abs(Jet a, float length) {
  const float2 range = jet_range(a, length);
  return jet_chain(fabs(a.x), (range + a.x) / (fabs(range) + (fabs(a.x) + SLIVER)), a);
}

/// The other operand matters only if it can close the gap within the segment.
FUNCTION Jet jet_min(Jet a, Jet b, float length) {
  const Jet lower = a.x < b.x ? a : b;
  const Jet upper = a.x < b.x ? b : a;
  return vec3(lower.x, min(lower.y, upper.y + (upper.x - lower.x) / max(length, 1e-20f)), lower.z);
}

FUNCTION Jet jet_max(Jet a, Jet b, float length) { return jet_negate(jet_min(jet_negate(a), jet_negate(b), length)); }

FUNCTION Jet jet_saturate(Jet a, float length) {
  return jet_max(jet_min(a, jet_constant(1.0f), length), jet_constant(0.0f), length);
}

/// Of a negative number, 0.
FUNCTION Jet jet_sqrt(Jet a, float length) {
  const float2 range = jet_range(a, length);
  if (range.y <= 0.0f) return jet_constant(0.0f);
  const float2 chords = 1.0f / (sqrt(max(range.yx, 0.0f)) + (sqrt(fabs(a.x)) + 1e-10f));
  return jet_chain(sqrt(max(a.x, 0.0f)), vec2(range.x < 0.0f ? 0.0f : chords.x, chords.y), a);
}

FUNCTION float2 bounded_power(float2 base, float exponent) {
  return exp(min(exponent * log(max(base, SLIVER)), 34.0f));
}

/// For a positive exponent. A fractional power of a negative number is 0.
FUNCTION Jet jet_power(Jet a, float exponent, float length) {
  const bool whole = exponent == floor(exponent);
  const bool odd = whole && 0.5f * exponent != floor(0.5f * exponent);
  if (!odd) a = whole ? jet_abs(a, length) : jet_max(a, jet_constant(0.0f), length);
  const float2 range = jet_range(a, length);
  const float2 sizes = vec2(max(max(range.x, -range.y), 0.0f), max(-range.x, range.y));
  const float lowered = bounded_power((float2)(fabs(a.x)), exponent - 1.0f).x;
  const float2 derivatives = exponent * bounded_power(sizes, exponent - 1.0f);
  // Below 1 the derivative is endless at zero, but no chord is steeper than the one to zero.
  return jet_chain(a.x * lowered, exponent > 1.0f ? derivatives : vec2(derivatives.y, min(derivatives.x, lowered)), a);
}

FUNCTION Jet jet_reciprocal(Jet a, float length) {
  const float2 range = jet_range(a, length);
  const float value = copysign(1.0f / max(fabs(a.x), 1e-15f), a.x);
  if (range.x < 1e-15f && range.y > -1e-15f) return vec3(value, -JET_LIMIT, JET_LIMIT);
  return jet_chain(value, max(-value / (a.x > 0.0f ? range : range.yx), -JET_LIMIT), a);
}

FUNCTION Jet jet_exp(Jet a, float length) {
  const float3 values = exp(min((float3)(a.x, jet_range(a, length)), 34.0f));
  return jet_chain(values.x, vec2(values.y, 0.5f * (values.x + values.z)), a);
}

/// Of a number that is not positive, that of a tiny one.
FUNCTION Jet jet_log(Jet a, float length) {
  a = jet_max(a, jet_constant(1e-15f), length);
  return jet_chain(log(a.x), 1.0f / max(jet_range(a, length).yx, 1e-15f), a);
}

FUNCTION float jet_deviation(Jet a, float length) { return length * max(-a.y, a.z); }

FUNCTION Jet jet_sin(Jet a, float phase, float length) {
  const float2 turn = cos_sin(a.x + phase);
  const float2 chords = turn.x + vec2(-0.5f, 0.5f) * jet_deviation(a, length);
  return jet_chain(turn.y, clamp(chords, -1.0f, 1.0f), a);
}

FUNCTION Jet jet_atan2(Jet y, Jet x, float length) {
  const float angle = atan2(y.x, x.x + SLIVER);
  const float radius = sqrt(x.x * x.x + y.x * y.x) + 1e-10f;
  const float drift = (jet_deviation(x, length) + jet_deviation(y, length)) / radius;
  const float2 y_range = jet_range(y, length);
  if (drift > 0.5f || (x.x < 0.0f && y_range.x < 0.0f && y_range.y >= 0.0f)) return vec3(angle, -JET_LIMIT, JET_LIMIT);
  const Jet across = jet_scale(y, x.x / radius) + jet_scale(x, -y.x / radius);
  return jet_chain(angle, vec2(1.0f / (1.0f + drift), (1.0f + 0.1f * drift) / (1.0f - drift)) / radius, across);
}

/// 3t² - 2t³ of a jet that is clamped to [0, 1].
FUNCTION Jet jet_smoothstep(Jet a, float length) {
  const Jet t = jet_saturate(a, length);
  const float2 chords = 6.0f * t.x * (1.0f - t.x) + vec2(-3.0f, 3.0f) * jet_deviation(t, length);
  return jet_chain(t.x * t.x * (3.0f - 2.0f * t.x), clamp(chords, 0.0f, 1.5f), t);
}
