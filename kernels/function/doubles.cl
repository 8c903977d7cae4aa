// The IR's operations on doubles, for views that are far smaller than a function's box.

#include "kernels/function/reals.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

FUNCTION double precise_add(double a, double b) { return a + b; }
FUNCTION double precise_subtract(double a, double b) { return a - b; }
FUNCTION double precise_multiply(double a, double b) { return a * b; }
FUNCTION double precise_multiply_add(double a, double b, double c) { return fma(a, b, c); }
FUNCTION double precise_divide(double a, double b) { return a / b; }
FUNCTION double precise_negate(double a) { return -a; }
FUNCTION double precise_square(double a) { return a * a; }
FUNCTION double precise_abs(double a) { return fabs(a); }
FUNCTION double precise_min(double a, double b) { return fmin(a, b); }
FUNCTION double precise_max(double a, double b) { return fmax(a, b); }
FUNCTION double precise_mix(double a, double b, double t) { return fma(t, b, fma(-t, a, a)); }
FUNCTION double precise_floor(double a) { return floor(a); }
FUNCTION double precise_sqrt(double a) { return sqrt(a); }
FUNCTION double precise_length(double a) { return sqrt(a); }
FUNCTION double precise_inverse_sqrt(double a) { return rsqrt(a); }
FUNCTION double precise_exp2(double a) { return exp2(a); }
FUNCTION double precise_log2(double a) { return log2(a); }
FUNCTION double precise_power(double a, double exponent) { return pow(a, exponent); }
FUNCTION double precise_sin(double a) { return sin(a); }
FUNCTION double precise_cos(double a) { return cos(a); }
FUNCTION double precise_acos(double a) { return acos(a); }
FUNCTION double precise_atan2(double y, double x) { return atan2(y, x); }
FUNCTION double precise_tanh(double a) { return tanh(a); }
FUNCTION double precise_ease(double a) { return smoothstep(0.0, 1.0, fmax(a, 0.0)); }
FUNCTION double precise_smooth_min(double a, double b, double k) {
  return fmin(a, b) - 0.25 / k * precise_square(fmax(k - fabs(a - b), 0.0));
}

FUNCTION bool precise_less(double a, double b) { return a < b; }
FUNCTION bool precise_less_or_equal(double a, double b) { return a <= b; }
FUNCTION bool precise_equal(double a, double b) { return a == b; }

FUNCTION double precise_int_to_real(uint a) { return (int)a; }
FUNCTION double precise_uint_to_real(uint a) { return a; }
FUNCTION uint precise_real_to_int(double a) { return convert_int_sat(a); }
FUNCTION uint precise_real_to_uint(double a) { return convert_uint_sat(a); }
FUNCTION uint precise_real_to_bits(double a) { return as_uint((float)a); }
FUNCTION double precise_bits_to_real(uint a) { return as_float(a); }
