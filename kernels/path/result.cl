// A batch's results: for each slot, in each of the planes that batch.h lists, a sum of light and one number more.

#include "kernels/layout.h"
#include "kernels/path/batch.h"

FUNCTION float3 result_light(float4 result) { return result.xyz; }

// The number of RESULT_OF_PATH says what the camera saw. On a shadow catcher it is not negative, and sums the
// brightness that there would be without objects.

enum { SAW_SURFACE = -1, SAW_NOTHING = -2 };

FUNCTION float4 start_on_surface(float3 light) { return with_w(light, SAW_SURFACE); }
FUNCTION float4 start_on_nothing(float3 light) { return with_w(light, SAW_NOTHING); }
FUNCTION float4 start_on_catcher(void) { return (float4)(0.0f); }

FUNCTION bool saw_surface(float4 result) { return result.w == SAW_SURFACE; }
FUNCTION bool saw_nothing(float4 result) { return result.w == SAW_NOTHING; }
FUNCTION bool saw_catcher(float4 result) { return result.w >= 0.0f; }

FUNCTION float unshadowed_brightness(float4 result) { return result.w; }
FUNCTION void set_unshadowed_brightness(GLOBAL float4* result, float unshadowed) { result->w = unshadowed; }

// That of RESULT_OF_SHADOW is the row of the shape first seen.

FUNCTION float4 start_shadow_result(uint row) { return with_w((float3)(0.0f), row_as_float(row)); }
FUNCTION uint shape_seen(float4 result) { return float_as_row(result.w); }

/// `unshadowed` must be 0, but for the RESULT_OF_PATH of a shadow catcher.
FUNCTION void add_to_result(GLOBAL float4* result, float3 light, float unshadowed) {
  if (max(max3(light), unshadowed) > 0.0f) *result += with_w(light, unshadowed);
}
