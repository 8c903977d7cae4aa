// From linear light to 8-bit pixels.

#include "kernels/color.h"
#include "kernels/shot.h"

#define ROUND_TO_NEAREST 0.5f

/// The Khronos PBR Neutral tone mapper, from the equations of its specification.
FUNCTION float3 neutral_curve(float3 color) {
  const float fresnel = 0.04f;
  const float knee = 0.8f - fresnel;
  const float desaturation = 0.15f;
  const float darkest = min3(color);
  color -= darkest <= 2.0f * fresnel ? darkest - darkest * darkest / (4.0f * fresnel) : fresnel;
  const float peak = max3(color);
  if (peak <= knee) return color;
  const float new_peak = 1.0f - square(1.0f - knee) / (peak + 1.0f - 2.0f * knee);
  return mix((float3)(new_peak), color * (new_peak / peak), 1.0f / (desaturation * (peak - new_peak) + 1.0f));
}

FUNCTION float encode_srgb(float linear) {
  return linear <= 0.0031308f ? 12.92f * linear : 1.055f * native_exp2(native_log2(linear) / 2.4f) - 0.055f;
}

/// Takes premultiplied colour, and gives straight alpha. `rounding` is added before levels are rounded down.
FUNCTION uchar4 display_pixel(__constant ShotParameters* shot, float4 premultiplied, float rounding) {
  float alpha = clamp(alpha_of(premultiplied), 0.0f, 1.0f);
  float3 color = alpha > 0.0f ? max(rgb_of(premultiplied), 0.0f) / alpha : (float3)(0.0f);
  if (!(shot->flags & SHOT_RAW)) {
    color *= shot->exposure_factor;
    color = min((shot->flags & SHOT_TONE_CURVE) ? neutral_curve(color) : color, 1.0f);
    if (shot->flags & SHOT_BACKDROP) {
      color = mix(min(shot->background, 1.0f), color, alpha);
      alpha = 1.0f;
    }
    color = vec3(encode_srgb(color.x), encode_srgb(color.y), encode_srgb(color.z));
  }
  return convert_uchar4(min(with_alpha(color, alpha), 1.0f) * 255.0f +
                        with_alpha((float3)(rounding), ROUND_TO_NEAREST));
}
