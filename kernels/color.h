// Colours. One with alpha is a float4, premultiplied unless it says otherwise.
#ifndef ISOMARCH_COLOR_H
#define ISOMARCH_COLOR_H

#include "kernels/portable.h"

BEGIN_PORTABLE

FUNCTION float4 with_alpha(float3 color, float alpha) { return with_w(color, alpha); }
FUNCTION float3 rgb_of(float4 color) { return xyz(color); }
FUNCTION float alpha_of(float4 color) { return color.w; }

FUNCTION float brightness(float3 color) { return (color.x + color.y + color.z) / 3.0f; }

END_PORTABLE

#endif
