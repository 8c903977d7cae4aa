// The IR's operations on bounds over a cell, in reduced affine arithmetic (Messine, "Extensions of Affine Arithmetic",
// 2002) together with intervals. Where an interval is as wide as the cell, the affine error of a smooth function falls
// with its square; and intervals know that a square is not negative.
//
// Given exact operands, each operation returns the very bits of its twin in reals.h.

#include "kernels/function/reals.h"
#include "kernels/function/survey.h"
#include "kernels/joint.h"

/// For u in [-1, 1]³, which spans the cell, the value lies within `error` of middle + slopes · u, and from `low` to
/// `high`. All but the slopes are no number where the value is none anywhere in the cell.
typedef struct {
  float3 slopes;
  float middle, error;
  float low, high;
} Affine;

FUNCTION Affine exactly(float value) { return (Affine){(float3)(0.0f), value, 0.0f, value, value}; }
FUNCTION float radius_of(Affine a) { return fabs(a.slopes.x) + fabs(a.slopes.y) + fabs(a.slopes.z) + a.error; }
FUNCTION bool is_nowhere(Affine a) { return a.middle != a.middle; }
/// Its error is rounded up, or the small end of a vast range would be lost.
FUNCTION Affine between(float low, float high) {
  return (Affine){(float3)(0.0f), 0.5f * (low + high), (0.5f + 4.0f * ROUNDING_ERROR) * (high - low), low, high};
}

/// Lets each kind of bound improve the other, and keeps both within ±FAR, which stands for no end. The operations leave
/// this to their caller.
FUNCTION Affine tightened(Affine a) {
  a.error += 4.0f * ROUNDING_ERROR * radius_of(a);  // Or the small end of a vast range would be lost.
  const float radius = radius_of(a);
  const float low = fmax(a.low, a.middle - radius);
  const float high = fmin(a.high, a.middle + radius);
  if (low == high) return exactly(clamp(low, -FAR, FAR));
  if (high - low >= 2.0f * a.error && radius + fabs(a.middle) < FAR)
    return (Affine){a.slopes, a.middle, a.error, low, high};
  return low == low && (a.low > -INFINITY || !is_nowhere(a)) ? between(clamp(low, -FAR, FAR), clamp(high, -FAR, FAR))
                                                             : exactly(NAN);
}

FUNCTION Affine with_range(Affine a, float low, float high) { return (Affine){a.slopes, a.middle, a.error, low, high}; }

/// A function of two operands that lies within `spread` of a plane, which is `middle` at their middles.
FUNCTION Affine along_plane(Affine a, float by_a, Affine b, float by_b, float middle, float spread) {
  return (Affine){a.slopes * by_a + b.slopes * by_b, middle, a.error * fabs(by_a) + b.error * fabs(by_b) + spread,
                  -INFINITY, INFINITY};
}

FUNCTION Affine along_line(Affine a, float slope, float middle, float spread) {
  return (Affine){a.slopes * slope, middle, a.error * fabs(slope) + spread, -INFINITY, INFINITY};
}

/// A function that lies between its chord over a's range and a line `gap` above that, which may be negative.
FUNCTION Affine along_chord(Affine a, float at_low, float at_high, float gap) {
  const float slope = a.high > a.low ? plain_divide(at_high - at_low, a.high - a.low) : 0.0f;
  const float middle = a.high > a.low ? at_low + slope * (a.middle - a.low) + 0.5f * gap : at_low;
  return with_range(along_line(a, slope, middle, a.high > a.low ? 0.5f * fabs(gap) : 0.0f), fmin(at_low, at_high),
                    fmax(at_low, at_high));
}

/// A monotone function that is convex or concave lies at most twice as far from its chord as it does halfway.
#define ALONG_CURVE(a, at)          \
  const float at_low = at(a.low);   \
  const float at_high = at(a.high); \
  return along_chord(a, at_low, at_high, 2.0f * at(0.5f * (a.low + a.high)) - at_low - at_high)

FUNCTION Affine affine_negate(Affine a) { return (Affine){-a.slopes, -a.middle, a.error, -a.high, -a.low}; }
FUNCTION Affine affine_add(Affine a, Affine b) {
  return (Affine){a.slopes + b.slopes, a.middle + b.middle, a.error + b.error, a.low + b.low, a.high + b.high};
}
FUNCTION Affine affine_subtract(Affine a, Affine b) { return affine_add(a, affine_negate(b)); }

FUNCTION Affine affine_square_add(Affine a, Affine c) {
  const float spread = 0.5f * square(radius_of(a));
  const float nearest = max(max(a.low, -a.high), 0.0f);
  const float farthest = max(-a.low, a.high);
  return with_range(along_plane(a, 2.0f * a.middle, c, 1.0f, fma(a.middle, a.middle, c.middle) + spread, spread),
                    fma(nearest, nearest, c.low), fma(farthest, farthest, c.high));
}

FUNCTION Affine affine_multiply_add(Affine a, Affine b, Affine c) {
  const float4 left = vec4(a.low, a.low, a.high, a.high);
  const float4 right = vec4(b.low, b.high, b.low, b.high);
  const float4 lows = fma(left, right, (float4)(c.low));
  const float4 highs = fma(left, right, (float4)(c.high));
  return (Affine){a.slopes * b.middle + b.slopes * a.middle + c.slopes, fma(a.middle, b.middle, c.middle),
                  a.error * fabs(b.middle) + b.error * fabs(a.middle) + radius_of(a) * radius_of(b) + c.error,
                  min(min3(lows.xyz), lows.w), max(max3(highs.xyz), highs.w)};
}

FUNCTION Affine affine_mix(Affine a, Affine b, Affine t) {
  const Affine change = affine_subtract(b, a);
  const Affine fixed = along_plane(a, 1.0f - t.middle, b, t.middle, 0.0f, radius_of(change) * radius_of(t));
  const Affine mixed = along_plane(t, change.middle, fixed, 1.0f, plain_mix(a.middle, b.middle, t.middle), 0.0f);
  if (!(t.low >= 0.0f && t.high <= 1.0f)) return mixed;
  return with_range(mixed, min(plain_mix(a.low, b.low, t.low), plain_mix(a.low, b.low, t.high)),
                    max(plain_mix(a.high, b.high, t.low), plain_mix(a.high, b.high, t.high)));
}

FUNCTION bool may_be_zero(Affine a) { return a.low <= 0.0f && a.high >= 0.0f && a.low < a.high; }

FUNCTION Affine affine_divide(uint* doubts, Affine a, Affine b) {
  if (b.low == 0.0f && b.high == 0.0f && !is_nowhere(a))
    return between(a.low > 0.0f ? FAR : -FAR, a.high < 0.0f ? -FAR : FAR);
  if (may_be_zero(b) && !is_nowhere(a)) {
    *doubts |= DOUBT_BRANCH;
    return between(a.low >= 0.0f && b.low == 0.0f ? a.low / b.high : -FAR,
                   a.high <= 0.0f && b.low == 0.0f ? a.high / b.high : FAR);
  }
  // For any q, a / b = q + (a - q × b) / b, and the bracket is small.
  const float divisor = b.low < b.high ? 0.5f * (b.low + b.high) : b.middle;
  const float quotient = plain_divide(a.middle, divisor);
  const Affine rest = along_plane(a, 1.0f, b, -quotient, quotient * (divisor - b.middle), 0.0f);
  const float inverse = plain_divide(1.0f, divisor);
  const float drift = plain_divide(0.5f * (b.high - b.low), min(fabs(b.low), fabs(b.high)));
  const float4 ends = vec4(plain_divide(a.low, b.low), plain_divide(a.low, b.high), plain_divide(a.high, b.low),
                           plain_divide(a.high, b.high));
  return with_range(along_line(rest, inverse, quotient + inverse * rest.middle,
                               (fabs(rest.middle) + radius_of(rest)) * fabs(inverse) * drift),
                    min(min3(ends.xyz), ends.w), max(max3(ends.xyz), ends.w));
}

FUNCTION Affine affine_abs(Affine a) {
  if (!(a.low < 0.0f && a.high > 0.0f)) return a.low < 0.0f ? affine_negate(a) : a;
  return with_range(along_chord(a, -a.low, a.high, plain_divide(2.0f * a.low * a.high, a.high - a.low)), 0.0f,
                    max(-a.low, a.high));
}

/// a - b, as narrow as either kind of bound makes it.
FUNCTION Affine lead_of(Affine a, Affine b) {
  const Affine lead = affine_subtract(a, b);
  return with_range(lead, fmax(lead.low, lead.middle - radius_of(lead)),
                    fmin(lead.high, lead.middle + radius_of(lead)));
}

/// With k = 0 it is the minimum. Sets a bit in `*counted` for each operand that counts somewhere in the cell; one that
/// is no number does not.
FUNCTION Affine affine_smooth_min(uint* counted, Affine a, Affine b, float k) {
  const Affine lead = lead_of(a, b);
  const bool a_counts = lead.low < k || is_nowhere(b);
  const bool b_counts = lead.high > -k || !a_counts;
  *counted = (a_counts ? 1 : 0) | (b_counts ? 2 : 0);
  if (!(a_counts && b_counts)) return a_counts ? a : b;
  // It is b and a concave function of the lead, which is farthest from its chord where it has the same slope.
  k = max(k, HARD_JOINT);
  const float at_low = plain_smooth_min(lead.low, 0.0f, k);
  const float at_high = plain_smooth_min(lead.high, 0.0f, k);
  const float share = clamp(plain_divide(at_high - at_low, lead.high - lead.low + SLIVER), 0.0f, 1.0f);
  const float farthest = clamp(k * (1.0f - 2.0f * share), lead.low, lead.high);
  const float spread = 0.5f * max(plain_smooth_min(farthest, 0.0f, k) - at_low - share * (farthest - lead.low), 0.0f);
  // Where the weight of a vast operand vanishes, its rounding errors do not.
  const float rounding = 4.0f * ROUNDING_ERROR * (lead.high - lead.low);
  return with_range(along_plane(a, share, b, 1.0f - share,
                                b.middle + at_low + share * (lead.middle - lead.low) + spread, spread + rounding),
                    plain_smooth_min(a.low, b.low, k), plain_smooth_min(a.high, b.high, k));
}

/// Where either may be chosen.
FUNCTION Affine affine_either(uint* doubts, Affine a, Affine b) {
  *doubts |= is_nowhere(a) || is_nowhere(b) ? DOUBT_BRANCH | DOUBT_UNDEFINED : DOUBT_BRANCH;
  if (is_nowhere(a) || is_nowhere(b)) return is_nowhere(a) ? b : a;
  return (Affine){
      0.5f * (a.slopes + b.slopes), 0.5f * (a.middle + b.middle),
      0.5f * (fabs(a.middle - b.middle) + dot(fabs(a.slopes - b.slopes), (float3)(1.0f))) + max(a.error, b.error),
      min(a.low, b.low), max(a.high, b.high)};
}

/// A rising function, by its tangent in the middle and half of its greatest curvature.
FUNCTION Affine along_tangent(Affine a, float value, float slope, float bend, float at_low, float at_high) {
  return with_range(along_line(a, slope, value, bend * square(radius_of(a))), at_low, at_high);
}

FUNCTION Affine affine_ease(Affine a) {
  const float t = clamp(a.middle, 0.0f, 1.0f);
  return along_tangent(a, plain_ease(a.middle), 6.0f * t * (1.0f - t), 3.0f, plain_ease(a.low), plain_ease(a.high));
}

FUNCTION Affine affine_tanh(Affine a) {
  const float value = plain_tanh(a.middle);
  return along_tangent(a, value, 1.0f - value * value, 0.385f, plain_tanh(a.low), plain_tanh(a.high));
}

/// Across a step it follows its operand, so that the fraction, which is their difference, is from 0 to 1.
FUNCTION Affine affine_floor(uint* doubts, Affine a) {
  if (!(floor(a.low) < floor(a.high))) return exactly(floor(a.low));
  *doubts |= DOUBT_LATTICE;
  return (Affine){a.slopes, a.middle - 0.5f, a.error + 0.5f, floor(a.low), floor(a.high)};
}

/// Leaves out the part of a's range that is below `least`.
FUNCTION Affine defined_from(uint* doubts, Affine a, float least) {
  if (!(a.low < least && a.high >= least)) return a;
  *doubts |= DOUBT_UNDEFINED;
  return with_range(a, least, a.high);
}

FUNCTION Affine affine_length(Affine a) {
  a.low = a.high >= 0.0f ? max(a.low, 0.0f) : a.low;
  const float at_low = plain_sqrt(a.low);
  const float at_high = plain_sqrt(a.high);
  return along_chord(a, at_low, at_high, plain_divide(0.25f * square(at_high - at_low), at_low + at_high + SLIVER));
}

FUNCTION Affine affine_inverse_sqrt(uint* doubts, Affine a) {
  if (may_be_zero(a)) return between(min(plain_inverse_sqrt(defined_from(doubts, a, 0.0f).high), FAR), FAR);
  ALONG_CURVE(a, plain_inverse_sqrt);
}

FUNCTION Affine affine_log2(uint* doubts, Affine a) {
  if (may_be_zero(a)) return between(-FAR, max(plain_log2(defined_from(doubts, a, 0.0f).high), -FAR));
  ALONG_CURVE(a, plain_log2);
}

FUNCTION Affine affine_exp2(Affine a) { ALONG_CURVE(a, plain_exp2); }

FUNCTION Affine affine_power(uint* doubts, Affine a, Affine exponent) {
  if (exponent.low < exponent.high) {
    const Affine logarithm = tightened(affine_log2(doubts, a));
    return affine_exp2(tightened(affine_multiply_add(exponent, logarithm, exactly(0.0f))));
  }
  const float n = exponent.middle;
  if (n != floor(n)) a = defined_from(doubts, a, 0.0f);
  if (n <= 0.0f && may_be_zero(a)) return between(a.low < 0.0f ? -FAR : 0.0f, FAR);
#define POWER_OF(base) plain_power(base, n)
  if (a.low < 0.0f && a.high > 0.0f) return between(min(POWER_OF(a.low), 0.0f), max(POWER_OF(a.low), POWER_OF(a.high)));
  ALONG_CURVE(a, POWER_OF);
}

FUNCTION Affine along_wave(Affine a, float value, float slope) {
  const float radius = radius_of(a);
  return with_range(
      along_line(a, slope, value, 0.5f * radius * radius * min(fabs(value) + radius * (1.0f / 3.0f), 1.0f)),
      min(value, -1.0f), max(value, 1.0f));
}

FUNCTION Affine affine_acos(uint* doubts, Affine a) {
  a = affine_negate(defined_from(doubts, affine_negate(defined_from(doubts, a, -1.0f)), -1.0f));
  if (a.low >= 0.0f || a.high <= 0.0f || is_nowhere(a)) {
    ALONG_CURVE(a, plain_acos);
  }
  // It differs from π/2 - x by at most 0.571 x³.
  const float farthest = max(-a.low, a.high);
  return with_range(along_line(a, -1.0f, 0.5f * PI_F - a.middle, 0.571f * farthest * farthest * farthest),
                    plain_acos(a.high), plain_acos(a.low));
}

/// Its second derivatives are at most 1 / r².
FUNCTION Affine affine_atan2(uint* doubts, Affine y, Affine x) {
  const float squared = x.middle * x.middle + y.middle * y.middle + SLIVER;
  const float across = radius_of(y);
  const float drift = plain_sqrt(plain_divide(square(radius_of(x)) + across * across, squared));
  const bool is_cut = x.low < 0.0f && y.low < 0.0f && y.high >= 0.0f;
  if (is_cut) *doubts |= DOUBT_LATTICE;  // What follows is mostly periodic, and so has no jump there.
  const float widest = x.low >= 0.0f ? 0.5f * PI_F : PI_F;
  const Affine range = between(y.low >= 0.0f ? 0.0f : -widest, y.high < 0.0f ? 0.0f : widest);
  if (is_cut || drift > 0.6f || (x.middle < 0.0f && fabs(y.middle) < across)) return range;
  return along_plane(y, plain_divide(x.middle, squared), x, -plain_divide(y.middle, squared),
                     plain_atan2(y.middle, x.middle), 0.5f * square(plain_divide(drift, 1.0f - drift)));
}
