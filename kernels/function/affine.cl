// The IR's operations on bounds over a cell, in reduced affine arithmetic (Messine, "Extensions of Affine Arithmetic",
// 2002). Where intervals would be as wide as the cell, the error of a smooth function falls with its square.
//
// Given exact operands, each operation returns the very bits of its twin in reals.h.

#include "kernels/function/integers.h"
#include "kernels/function/reals.h"

/// For u in [-1, 1]³, which spans the cell, the value lies within `error` of middle + slopes · u.
typedef struct {
  float3 slopes;
  float middle;
  float error;
} Affine;

/// What keeps bounds from telling all.
enum {
  DOUBT_BRANCH = 1 << 0,     // The cell may hold a jump.
  DOUBT_LATTICE = 1 << 1,    // It holds a step of `floor`. The bounds are often far too wide, as for any hashed noise.
  DOUBT_UNDEFINED = 1 << 2,  // Part of it may be no number, and the bounds are those of the rest.
  DOUBT_POLE = 1 << 3,       // The bounds are void, and the value may be endless.
  DOUBT_OPAQUE = 1 << 4,     // They are void, since an integer or the rounds of a loop vary.
};

typedef struct {
  uint doubts;
  ulong open;
  /// Bits for those of the first two operands of the last minimum or maximum that count somewhere in the cell.
  uint counted;
} Findings;

/// A truth that may differ within the cell.
typedef uint Maybe;
enum { MAY_BE_FALSE = 1, MAY_BE_TRUE = 2, UNDECIDED = 3 };

FUNCTION Maybe make_maybe(bool may_be_true, bool may_be_false) {
  return (may_be_true ? MAY_BE_TRUE : 0) | (may_be_false ? MAY_BE_FALSE : 0);
}
FUNCTION Maybe maybe_constant(bool truth) { return truth ? MAY_BE_TRUE : MAY_BE_FALSE; }
FUNCTION bool may_be(Maybe a, bool truth) { return a & maybe_constant(truth); }

FUNCTION bool decide(Findings* findings, Maybe a) {
  if (a == UNDECIDED) findings->doubts |= DOUBT_OPAQUE;
  return a == MAY_BE_TRUE;
}

FUNCTION Maybe affine_not(Findings* findings, Maybe a) { return make_maybe(may_be(a, false), may_be(a, true)); }
FUNCTION Maybe affine_and(Findings* findings, Maybe a, Maybe b) {
  return (a & b & MAY_BE_TRUE) | ((a | b) & MAY_BE_FALSE);
}
FUNCTION Maybe affine_or(Findings* findings, Maybe a, Maybe b) {
  return ((a | b) & MAY_BE_TRUE) | (a & b & MAY_BE_FALSE);
}
FUNCTION Maybe maybe_select(Findings* findings, Maybe condition, Maybe a, Maybe b) {
  return (may_be(condition, true) ? a : 0) | (may_be(condition, false) ? b : 0);
}

FUNCTION Affine affine_constant(float value) { return (Affine){(float3)(0.0f), value, 0.0f}; }
FUNCTION float radius_of(Affine a) { return fabs(a.slopes.x) + fabs(a.slopes.y) + fabs(a.slopes.z) + a.error; }

/// A function of `a` that lies within `spread` of a line, which has this slope and is `middle` at a's middle.
FUNCTION Affine along_line(Affine a, float slope, float middle, float spread) {
  return (Affine){a.slopes * slope, middle, a.error * fabs(slope) + spread};
}

/// Likewise of two operands.
FUNCTION Affine along_plane(Affine a, float by_a, Affine b, float by_b, float middle, float spread) {
  return (Affine){a.slopes * by_a + b.slopes * by_b, middle, a.error * fabs(by_a) + b.error * fabs(by_b) + spread};
}

/// A convex or concave function, by its values at a's ends and middle. It lies between its chord and twice as far from
/// that as it is in the middle.
FUNCTION Affine along_chord(Affine a, float radius, float at_low, float at_middle, float at_high) {
  return along_line(a, plain_divide(at_high - at_low, 2.0f * radius + SLIVER), at_middle,
                    fabs(at_middle - 0.5f * (at_low + at_high)));
}

FUNCTION Affine between(float low, float high) {
  return (Affine){(float3)(0.0f), 0.5f * (low + high), 0.5f * (high - low)};
}

FUNCTION Affine affine_negate(Findings* findings, Affine a) { return (Affine){-a.slopes, -a.middle, a.error}; }
FUNCTION Affine affine_add(Findings* findings, Affine a, Affine b) {
  return (Affine){a.slopes + b.slopes, a.middle + b.middle, a.error + b.error};
}
FUNCTION Affine affine_subtract(Findings* findings, Affine a, Affine b) {
  return (Affine){a.slopes - b.slopes, a.middle - b.middle, a.error + b.error};
}

FUNCTION Affine affine_scale_add(Affine a, float factor, Affine c) {
  return (Affine){a.slopes * factor + c.slopes, fma(a.middle, factor, c.middle), a.error * fabs(factor) + c.error};
}

FUNCTION Affine affine_square_add(Affine a, Affine c) {
  const float spread = 0.5f * square(radius_of(a));
  return along_plane(a, 2.0f * a.middle, c, 1.0f, fma(a.middle, a.middle, c.middle) + spread, spread);
}

FUNCTION Affine affine_multiply_add(Affine a, Affine b, Affine c) {
  return (Affine){a.slopes * b.middle + b.slopes * a.middle + c.slopes, fma(a.middle, b.middle, c.middle),
                  a.error * fabs(b.middle) + b.error * fabs(a.middle) + radius_of(a) * radius_of(b) + c.error};
}

FUNCTION Affine affine_mix(Findings* findings, Affine a, Affine b, Affine t) {
  const Affine change = affine_subtract(findings, b, a);
  const Affine fixed = along_plane(a, 1.0f - t.middle, b, t.middle, 0.0f, radius_of(change) * radius_of(t));
  return along_plane(t, change.middle, fixed, 1.0f, plain_mix(a.middle, b.middle, t.middle), 0.0f);
}

FUNCTION void doubt_pole(Findings* findings, float middle, float radius) {
  if (radius > 0.0f && fabs(middle) <= radius) findings->doubts |= DOUBT_POLE;
}

FUNCTION Affine affine_divide(Findings* findings, Affine a, Affine b) {
  const float radius = radius_of(b);
  doubt_pole(findings, b.middle, radius);
  const float quotient = plain_divide(a.middle, b.middle);
  // a / b = quotient + (a - quotient × b) / b, and the bracket is 0 in the middle.
  const Affine rest = along_plane(a, 1.0f, b, -quotient, 0.0f, 0.0f);
  const float inverse = plain_divide(1.0f, b.middle);
  return along_line(rest, inverse, quotient,
                    radius_of(rest) * fabs(inverse) * plain_divide(radius, fabs(b.middle) - radius));
}

FUNCTION Affine affine_abs(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  const bool folds = fabs(a.middle) < radius;
  const float slope = folds ? plain_divide(a.middle, radius) : copysign(1.0f, a.middle);
  const float spread = folds ? 0.5f * (radius - slope * a.middle) : 0.0f;
  return along_line(a, slope, folds ? radius - spread : fabs(a.middle), spread);
}

FUNCTION Affine affine_choose(bool first, Affine a, Affine b) {
  return (Affine){first ? a.slopes : b.slopes, first ? a.middle : b.middle, first ? a.error : b.error};
}

/// An operand that is no number anywhere loses.
FUNCTION Affine affine_min(Findings* findings, Affine a, Affine b) {
  const Affine lead = affine_subtract(findings, a, b);
  const float radius = radius_of(lead);
  const bool a_counts = lead.middle < radius || b.middle != b.middle;
  const bool b_counts = lead.middle > -radius || !a_counts;
  findings->counted = (a_counts ? 1 : 0) | (b_counts ? 2 : 0);
  const float share = 0.5f - 0.5f * plain_divide(lead.middle, radius);
  const float spread = radius * share * (1.0f - share);
  const Affine both = along_plane(a, share, b, 1.0f - share, b.middle + share * lead.middle - spread, spread);
  return affine_choose(a_counts && b_counts, both, affine_choose(a_counts, a, b));
}

FUNCTION Affine affine_max(Findings* findings, Affine a, Affine b) {
  return affine_negate(findings, affine_min(findings, affine_negate(findings, a), affine_negate(findings, b)));
}

/// It is concave in a - b, and so lies below its tangent, farthest at an end.
FUNCTION Affine affine_smooth_min(Findings* findings, Affine a, Affine b, Affine width) {
  const float k = width.middle;
  const Affine lead = affine_subtract(findings, a, b);
  const float radius = radius_of(lead);
  const bool a_counts = lead.middle - radius < k || b.middle != b.middle;
  const bool b_counts = lead.middle + radius > -k || !a_counts;
  findings->counted = (a_counts ? 1 : 0) | (b_counts ? 2 : 0);
  const float share = clamp(0.5f - lead.middle * (0.5f / k), 0.0f, 1.0f);
  const float at_ends = min(plain_smooth_min(lead.middle - radius, 0.0f, k) + share * radius,
                            plain_smooth_min(lead.middle + radius, 0.0f, k) - share * radius);
  const float spread = 0.5f * max(plain_smooth_min(lead.middle, 0.0f, k) - at_ends, 0.0f);
  const Affine both = along_plane(a, share, b, 1.0f - share, plain_smooth_min(a.middle, b.middle, k) - spread, spread);
  return affine_choose(a_counts && b_counts, both, affine_choose(a_counts, a, b));
}

FUNCTION Affine affine_select(Findings* findings, Maybe condition, Affine a, Affine b) {
  if (condition != UNDECIDED) return affine_choose(condition == MAY_BE_TRUE, a, b);
  findings->doubts |= DOUBT_BRANCH;
  if (a.middle != a.middle || b.middle != b.middle) {
    findings->doubts |= DOUBT_UNDEFINED;
    return affine_choose(a.middle == a.middle, a, b);
  }
  return (Affine){
      0.5f * (a.slopes + b.slopes), 0.5f * (a.middle + b.middle),
      0.5f * (fabs(a.middle - b.middle) + dot(fabs(a.slopes - b.slopes), (float3)(1.0f))) + max(a.error, b.error)};
}

FUNCTION Affine affine_ease(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  const float low = plain_ease(a.middle - radius);
  const float high = plain_ease(a.middle + radius);
  const float t = clamp(a.middle, 0.0f, 1.0f);
  const float spread = 3.0f * radius * radius;  // Half of its greatest curvature.
  return affine_choose(spread < 0.5f * (high - low), along_line(a, 6.0f * t * (1.0f - t), plain_ease(a.middle), spread),
                       between(low, high));
}

/// Across a step it follows its operand, so that the fraction, which is their difference, is from 0 to 1.
FUNCTION Affine affine_floor(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  const float low = floor(a.middle - radius);
  const bool steps = low < floor(a.middle + radius);
  if (steps) findings->doubts |= DOUBT_LATTICE;
  return affine_choose(steps, (Affine){a.slopes, a.middle - 0.5f, a.error + 0.5f}, affine_constant(low));
}

/// It lies between its chord and the tangent of the same slope.
FUNCTION Affine affine_length(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  const float low = max(a.middle - radius, 0.0f);
  const float at_low = plain_sqrt(low);
  const float at_high = plain_sqrt(a.middle + radius);
  const float slope = plain_divide(1.0f, at_low + at_high + SLIVER);
  const float spread = 0.125f * square(at_high - at_low) * slope;
  return along_line(a, slope, at_low + slope * (a.middle - low) + spread, spread);
}

FUNCTION void doubt_below(Findings* findings, float middle, float radius, float least) {
  if (middle - radius < least && middle + radius >= least) findings->doubts |= DOUBT_UNDEFINED;
}

FUNCTION Affine affine_sqrt(Findings* findings, Affine a) {
  doubt_below(findings, a.middle, radius_of(a), 0.0f);
  return affine_length(findings, a);
}

FUNCTION Affine affine_inverse_sqrt(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  doubt_pole(findings, a.middle, radius);
  return along_chord(a, radius, plain_inverse_sqrt(a.middle - radius), plain_inverse_sqrt(a.middle),
                     plain_inverse_sqrt(a.middle + radius));
}

FUNCTION Affine affine_log2(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  doubt_pole(findings, a.middle, radius);
  return along_chord(a, radius, plain_log2(a.middle - radius), plain_log2(a.middle), plain_log2(a.middle + radius));
}

/// Over more than a few octaves, a line would reach far below zero.
FUNCTION Affine affine_exp2(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  const float low = plain_exp2(a.middle - radius);
  const float high = plain_exp2(a.middle + radius);
  if (radius > 0.0f && !(high < FAR)) findings->doubts |= DOUBT_POLE;
  return affine_choose(radius < 1.0f, along_chord(a, radius, low, plain_exp2(a.middle), high), between(low, high));
}

FUNCTION Affine affine_power(Findings* findings, Affine a, Affine exponent) {
  const float n = exponent.middle;
  const float radius = radius_of(a);
  if (radius_of(exponent) > 0.0f)
    return affine_exp2(findings, affine_multiply_add(exponent, affine_log2(findings, a), affine_constant(0.0f)));
  const float at_high = plain_power(a.middle + radius, n);
  if (fabs(a.middle) > radius || radius == 0.0f)
    return along_chord(a, radius, plain_power(a.middle - radius, n), plain_power(a.middle, n), at_high);
  if (n <= 0.0f) findings->doubts |= DOUBT_POLE;
  if (n != floor(n)) findings->doubts |= DOUBT_UNDEFINED;
  const float at_low = plain_power(a.middle - radius, n);
  return between(fmin(at_low, 0.0f), fmax(at_low, at_high));
}

FUNCTION Affine along_wave(Affine a, float value, float slope) {
  const float radius = radius_of(a);
  const float spread = 0.5f * radius * radius * min(fabs(value) + radius * (1.0f / 3.0f), 1.0f);
  return affine_choose(radius > 1.2f, between(-1.0f, 1.0f), along_line(a, slope, value, spread));
}

FUNCTION Affine affine_sin(Findings* findings, Affine a) {
  return along_wave(a, plain_sin(a.middle), plain_cos(a.middle));
}
FUNCTION Affine affine_cos(Findings* findings, Affine a) {
  return along_wave(a, plain_cos(a.middle), -plain_sin(a.middle));
}

FUNCTION Affine affine_tanh(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  const float low = plain_tanh(a.middle - radius);
  const float high = plain_tanh(a.middle + radius);
  const float value = plain_tanh(a.middle);
  const float spread = 0.385f * radius * radius;  // Half of its greatest curvature.
  return affine_choose(spread < 0.5f * (high - low), along_line(a, 1.0f - value * value, value, spread),
                       between(low, high));
}

FUNCTION Affine affine_acos(Findings* findings, Affine a) {
  const float radius = radius_of(a);
  doubt_below(findings, -fabs(a.middle), radius, -1.0f);
  const float farthest = fabs(a.middle) + radius;
  if (farthest < 0.95f || fabs(a.middle) - radius > 1.0f || radius == 0.0f) {
    const float steepest = plain_inverse_sqrt(max(1.0f - farthest * farthest, 0.05f));
    return along_line(a, -plain_inverse_sqrt(max(1.0f - a.middle * a.middle, 0.05f)), plain_acos(a.middle),
                      0.5f * radius * radius * farthest * steepest * steepest * steepest);
  }
  return between(plain_acos(min(a.middle + radius, 1.0f)), plain_acos(max(a.middle - radius, -1.0f)));
}

/// Its second derivatives are at most 1 / r².
FUNCTION Affine affine_atan2(Findings* findings, Affine y, Affine x) {
  const float across = radius_of(y);
  const float squared = x.middle * x.middle + y.middle * y.middle + SLIVER;
  const float drift = plain_sqrt(plain_divide(square(radius_of(x)) + across * across, squared));
  if (drift > 0.6f || (x.middle < 0.0f && fabs(y.middle) <= across && across > 0.0f)) {
    findings->doubts |= DOUBT_LATTICE;  // What follows is mostly periodic, and so has no jump at the cut.
    return between(-PI_F, PI_F);
  }
  return along_plane(y, plain_divide(x.middle, squared), x, -plain_divide(y.middle, squared),
                     plain_atan2(y.middle, x.middle), 0.5f * square(plain_divide(drift, 1.0f - drift)));
}

FUNCTION Maybe affine_less(Findings* findings, Affine a, Affine b) {
  const Affine lead = affine_subtract(findings, a, b);
  return make_maybe(lead.middle < radius_of(lead), !(lead.middle < -radius_of(lead)));
}

FUNCTION Maybe affine_less_or_equal(Findings* findings, Affine a, Affine b) {
  const Affine lead = affine_subtract(findings, a, b);
  return make_maybe(lead.middle <= radius_of(lead), !(lead.middle <= -radius_of(lead)));
}

FUNCTION Maybe affine_equal(Findings* findings, Affine a, Affine b) {
  const Affine lead = affine_subtract(findings, a, b);
  return make_maybe(fabs(lead.middle) <= radius_of(lead), lead.middle != 0.0f || radius_of(lead) > 0.0f);
}

/// Integers have no bounds: they are the same throughout the cell, or nothing is known.
FUNCTION uint one_integer(Findings* findings, uint at_low, uint at_high) {
  if (at_low != at_high) findings->doubts |= DOUBT_OPAQUE;
  return at_low;
}

FUNCTION uint affine_real_to_int(Findings* findings, Affine a) {
  return one_integer(findings, plain_real_to_int(a.middle - radius_of(a)), plain_real_to_int(a.middle + radius_of(a)));
}

FUNCTION uint affine_real_to_uint(Findings* findings, Affine a) {
  return one_integer(findings, plain_real_to_uint(a.middle - radius_of(a)),
                     plain_real_to_uint(a.middle + radius_of(a)));
}

FUNCTION uint affine_real_to_bits(Findings* findings, Affine a) {
  return one_integer(findings, as_uint(a.middle - radius_of(a)), as_uint(a.middle + radius_of(a)));
}
