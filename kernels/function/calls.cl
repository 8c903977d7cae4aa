// Calling the scene's routines. The host has put their code before this file, and listed them by role in FOR_EACH_SOLID
// and the like.

#include "kernels/field/segment.cl"

#define COUNT_ROUTINE(index) +1
#define ROUTINES_IN(FOR_EACH) (0 FOR_EACH(COUNT_ROUTINE))

/// The body of a function that passes its arguments on to the routine of `function`. A lone one needs no test.
#define CALL_AMONG(FOR_EACH, TRY)                      \
  const Records rows = function + FUNCTION_PARAMETERS; \
  const uint routine = function_routine(function);     \
  const bool is_lone = ROUTINES_IN(FOR_EACH) == 1;     \
  FOR_EACH(TRY)

#define TRY_PLAIN(index) \
  if (is_lone || routine == index) return plain_routine_##index(rows, p, open);

FUNCTION float4 call_solid(Records function, float3 p, ulong open) {
  CALL_AMONG(FOR_EACH_SOLID, TRY_PLAIN);
  return (float4)(FAR);
}

FUNCTION float4 call_estimate(Records function, float3 p, ulong open) {
  CALL_AMONG(FOR_EACH_ESTIMATE, TRY_PLAIN);
  return (float4)(FAR);
}

FUNCTION float4 call_trap(Records function, float3 p, ulong open) {
  CALL_AMONG(FOR_EACH_TRAP, TRY_PLAIN);
  return (float4)(0.0f);
}

FUNCTION float4 call_deform(Records function, float3 p, ulong open) {
  CALL_AMONG(FOR_EACH_DEFORM, TRY_PLAIN);
  return (float4)(0.0f);
}

FUNCTION float4 call_number(Records function, float3 p, ulong open) {
  CALL_AMONG(FOR_EACH_NUMBER, TRY_PLAIN);
  return (float4)(0.0f);
}

/// Where a function is no number, there is nothing.
FUNCTION float finite_value(float value) { return fmax(fmin(value, FAR), -FAR); }
/// Likewise, a point that is no number lies far from everything.
FUNCTION float3 finite_point(float3 p) { return fmax(fmin(p, 1e12f), -1e12f); }
FUNCTION float3 deformed(Records function, float3 p) { return finite_point(call_deform(function, p, 0).xyz); }
/// Only then is the fourth result no number.
FUNCTION bool has_spent_budget(float4 results) { return results.w != results.w; }

#if SCENE_WIDE_FUNCTIONS
#define TRY_WIDE(index) \
  if (is_lone || routine == index) return wide_routine_##index(rows, p, open);

FUNCTION float4 call_wide(Records function, double3 p, ulong open) {
  CALL_AMONG(FOR_EACH_WIDE, TRY_WIDE);
  return (float4)(FAR);
}
#endif
