// Shapes that are far larger than the view, evaluated in doubles. Each is a kind of its own, so the marcher need not
// know of them: its record has no matrix or rounding, and its parameters are the rows of DOUBLES_*. The centre among
// those is measured from the record's own, which lies at or near the anchor.
// The host makes the `wide_` functions from the text of the shape files.

#include "kernels/layout.h"
#include "kernels/probe.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// These are only as precise as floats need, so their text will not do.
FUNCTION double2 wide_cos_sin(double angle) { return (double2)(cos(angle), sin(angle)); }
FUNCTION double wide_plain_divide(double a, double b) { return a / b; }
FUNCTION double wide_plain_sqrt(double a) { return sqrt(a); }
FUNCTION double wide_plain_inverse_sqrt(double a) { return rsqrt(a); }
FUNCTION double wide_plain_exp2(double a) { return exp2(a); }
FUNCTION double wide_plain_log2(double a) { return log2(a); }

FUNCTION double3 point_in_doubles(GLOBAL const double4* rows, float3 p) {
  const double3 offset = convert_double3(p) - rows[DOUBLES_CENTRE].xyz;
  rows += DOUBLES_MATRIX;
  return (double3)(dot(rows[0].xyz, offset), dot(rows[1].xyz, offset), dot(rows[2].xyz, offset));
}

FUNCTION float4 probe_in_floats(GLOBAL const double4* rows, double4 probe, int field) {
  const double3 local_gradient = probe.xyz;
  const double core_value = probe.w;
  const double rounding = rows[DOUBLES_CENTRE].w;
  rows += DOUBLES_MATRIX;
  const double3 gradient =
      rows[0].xyz * local_gradient.x + rows[1].xyz * local_gradient.y + rows[2].xyz * local_gradient.z;
  return make_probe(convert_float3(field == FIELD_FRACTAL ? local_gradient : gradient), (float)(core_value - rounding));
}

/// It is not inlined, so that the few such shapes take no registers from the rest.
#define SHAPE_IN_DOUBLES(name)                                                                              \
  enum { name##_in_doubles_field = name##_field };                                                          \
  __attribute__((noinline)) float4 name##_in_doubles_probe(GLOBAL const float4* stored, float3 p) {         \
    GLOBAL const double4* rows = (GLOBAL const double4*)stored;                                             \
    return probe_in_floats(rows, wide_##name##_probe(rows + DOUBLES_PARAMETERS, point_in_doubles(rows, p)), \
                           name##_field);                                                                   \
  }
