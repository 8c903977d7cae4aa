// The IR's operations on floats, which scene/function/ir.hpp specifies.
//
// A shader's hash, such as fract(sin(x) * 43758.5), turns the least rounding into another shape. So each operation must
// give the same bits in every kernel of a device: no product here is left for a compiler to fuse with a sum or not.
#ifndef ISOMARCH_REALS_H
#define ISOMARCH_REALS_H

#include "kernels/portable.h"

BEGIN_PORTABLE

#if defined(cl_nv_compiler_options) || defined(__NV_CL_C_VERSION)
// One instruction each, right to a few bits of the last place, and just what a shader would get.
// The `native_` functions take several more, to allow for denormal numbers.
#define ONE_INSTRUCTION(name, instruction)                   \
  FUNCTION float name(float a) {                             \
    float result;                                            \
    asm(instruction ".f32 %0, %1;" : "=f"(result) : "f"(a)); \
    return result;                                           \
  }
ONE_INSTRUCTION(plain_reciprocal, "rcp.approx.ftz")
ONE_INSTRUCTION(plain_negate, "neg")  // This one merges into the instruction that uses it, and a minus sign would not.
ONE_INSTRUCTION(plain_sqrt, "sqrt.approx.ftz")
ONE_INSTRUCTION(plain_inverse_sqrt, "rsqrt.approx.ftz")
ONE_INSTRUCTION(plain_exp2, "ex2.approx.ftz")
ONE_INSTRUCTION(plain_log2, "lg2.approx.ftz")
FUNCTION float plain_divide(float a, float b) { return a * plain_reciprocal(b); }
FUNCTION float plain_sin(float a) { return native_sin(a); }
FUNCTION float plain_cos(float a) { return native_cos(a); }
#else
FUNCTION float plain_negate(float a) { return -a; }
FUNCTION float plain_divide(float a, float b) { return a / b; }
FUNCTION float plain_sqrt(float a) { return sqrt(a); }
FUNCTION float plain_inverse_sqrt(float a) { return 1.0f / sqrt(a); }
FUNCTION float plain_exp2(float a) { return exp2(a); }
FUNCTION float plain_log2(float a) { return log2(a); }
FUNCTION float plain_sin(float a) { return sin(a); }
FUNCTION float plain_cos(float a) { return cos(a); }
#endif

FUNCTION float plain_add(float a, float b) { return a + b; }
FUNCTION float plain_subtract(float a, float b) { return a - b; }
FUNCTION float plain_multiply(float a, float b) { return a * b; }
FUNCTION float plain_multiply_add(float a, float b, float c) { return fma(a, b, c); }
FUNCTION float plain_square(float a) { return a * a; }
FUNCTION float plain_abs(float a) { return fabs(a); }
FUNCTION float plain_min(float a, float b) { return fmin(a, b); }
FUNCTION float plain_max(float a, float b) { return fmax(a, b); }
FUNCTION float plain_floor(float a) { return floor(a); }
FUNCTION float plain_length(float a) { return plain_sqrt(a); }
FUNCTION float plain_mix(float a, float b, float t) { return fma(t, b, fma(plain_negate(t), a, a)); }

FUNCTION float plain_smooth_min(float a, float b, float k) {
  const float overlap = fmax(k - fabs(a - b), 0.0f);
  return fma(overlap * overlap, -0.25f / k, fmin(a, b));
}

FUNCTION float plain_ease(float a) {
  const float t = fmin(fmax(a, 0.0f), 1.0f);
  return t * t * fma(t, -2.0f, 3.0f);
}

FUNCTION float plain_power(float a, float exponent) {
  const bool whole = exponent == floor(exponent);
  const bool odd = whole && 0.5f * exponent != floor(0.5f * exponent);
  const float size = exponent == 0.0f ? 1.0f : plain_exp2(exponent * plain_log2(whole ? fabs(a) : a));
  return odd && a < 0.0f ? -size : size;
}

FUNCTION float plain_tanh(float a) { return 1.0f - plain_divide(2.0f, plain_exp2(2.88539008f * a) + 1.0f); }

/// Abramowitz and Stegun's 4.4.46, right to 2e-8.
FUNCTION float plain_acos(float a) {
  const float x = fabs(a);
  const float high = fma(fma(fma(-0.0012624911f, x, 0.0066700901f), x, -0.0170881256f), x, 0.0308918810f);
  const float series =
      fma(fma(fma(fma(high, x, -0.0501743046f), x, 0.0889789874f), x, -0.2145988016f), x, 1.5707963050f);
  const float root = plain_sqrt(1.0f - x);
  return fma(a < 0.0f ? -root : root, series, a < 0.0f ? PI_F : 0.0f);
}

/// Their 4.4.49, as right. At the origin it is 0.
FUNCTION float plain_atan2(float y, float x) {
  const bool steep = fabs(y) > fabs(x);
  const float ratio = plain_divide(steep ? fabs(x) : fabs(y), (steep ? fabs(y) : fabs(x)) + SLIVER);
  const float s = ratio * ratio;
  const float high = fma(fma(fma(0.0028662257f, s, -0.0161657367f), s, 0.0429096138f), s, -0.0752896400f);
  const float series =
      fma(fma(fma(fma(high, s, 0.1065626393f), s, -0.1420889944f), s, 0.1999355085f), s, -0.3333314528f);
  const float octant = fma(ratio * s, series, ratio);
  const float quadrant = steep ? 0.5f * PI_F - octant : octant;
  const float angle = x < 0.0f ? PI_F - quadrant : quadrant;
  return y < 0.0f ? -angle : angle;
}

FUNCTION bool plain_less(float a, float b) { return a < b; }
FUNCTION bool plain_less_or_equal(float a, float b) { return a <= b; }
FUNCTION bool plain_equal(float a, float b) { return a == b; }

FUNCTION float plain_int_to_real(uint a) { return (float)(int)a; }
FUNCTION float plain_uint_to_real(uint a) { return (float)a; }
FUNCTION uint plain_real_to_int(float a) { return (uint)(int)fmin(fmax(a, -2147483648.0f), 2147483520.0f); }
FUNCTION uint plain_real_to_uint(float a) { return (uint)fmin(fmax(a, 0.0f), 4294967040.0f); }
FUNCTION uint plain_real_to_bits(float a) { return as_uint(a); }
FUNCTION float plain_bits_to_real(uint a) { return as_float(a); }

END_PORTABLE

#endif
