// Light from all around: a gradient, or an equirectangular image whose middle lies towards -Z.

#include "kernels/color.h"
#include "kernels/light/lights.h"
#include "kernels/probe.h"
#include "kernels/shot.h"

typedef struct {
  __constant Lights* all;
  GLOBAL const Lamp* lamps;
  GLOBAL const LampNode* tree;
  GLOBAL const GlowingShape* glowing;  // By rising row.
  GLOBAL const ushort* image;
  /// The running sums by which the image is sampled: those of the rows, and then those within each row.
  GLOBAL const float* table;
} Lighting;

/// The parameters of every kernel that draws, in the order in which the host sets them.
#define SCENE_PARAMETERS                                                                                     \
  GLOBAL const float4 *records, GLOBAL const uint2 *pool, __constant Grid *grids, __constant Lights *lights, \
      GLOBAL const Lamp *lamps, GLOBAL const LampNode *lamp_tree, GLOBAL const GlowingShape *glowing,        \
      GLOBAL const ushort *image, GLOBAL const float *image_table, __constant CameraRays *camera,            \
      __constant ShotParameters *shot
#define SCENE_LIGHTING \
  { lights, lamps, lamp_tree, glowing, image, image_table }

/// The direction from a point to a lamp's centre.
FUNCTION float3 towards_lamp(GLOBAL const Lamp* lamp, float3 from, float* distance) {
  const float4 probe = probe_point(lamp->position - from);
  *distance = probe_value(probe);
  return probe_gradient(probe);
}

FUNCTION float3 to_environment(__constant Lights* lights, float3 direction) {
  return vec3(dot(lights->axes[0].xyz, direction), dot(lights->axes[1].xyz, direction),
              dot(lights->axes[2].xyz, direction));
}

/// From 0 to 1 across and down the image, for a direction in the environment's axes.
FUNCTION float2 image_position(float3 direction) {
  const float azimuth = atan2(direction.x, SLIVER - direction.z);
  return vec2(0.5f + azimuth / (2.0f * PI_F), acos(clamp(direction.y, -1.0f, 1.0f)) / PI_F);
}

/// In the scene's axes.
FUNCTION float3 image_direction(__constant Lights* lights, float2 position) {
  const float azimuth = (position.x - 0.5f) * 2.0f * PI_F;
  const float across = sin(position.y * PI_F);
  return lights->axes[0].xyz * (across * sin(azimuth)) + lights->axes[1].xyz * cos(position.y * PI_F) -
         lights->axes[2].xyz * (across * cos(azimuth));
}

/// Each channel has a mantissa above three bits of the exponent that they share.
FUNCTION float3 texel_color(ushort3 texel) {
  const uint3 bits = convert_uint3(texel);
  const uint exponent = (bits.x & 7) | (bits.y & 7) << 3 | (bits.z & 7) << 6;
  return convert_float3(bits >> 3) * as_float(exponent << 23);
}

FUNCTION float3 environment_light(const Lighting* lighting, float3 direction) {
  __constant Lights* all = lighting->all;
  direction = to_environment(all, direction);
  if (!SCENE_IMAGE) return mix(all->ground.xyz, all->sky.xyz, 0.5f + 0.5f * direction.y);
  const int width = all->image_width;
  const int height = all->image_height;
  const float2 position = image_position(direction) * vec2((float)width, (float)height) - 0.5f;
  const float2 corner = floor(position);
  const float2 within = position - corner;
  float3 sum = (float3)(0.0f);
  for (int i = 0; i < 4; ++i) {
    const int x = (clamp((int)corner.x, -1, width) + (i & 1) + width) % width;
    const int y = clamp((int)corner.y + (i >> 1), 0, height - 1);
    sum += texel_color(vload3(y * width + x, lighting->image)) * ((i & 1) ? within.x : 1.0f - within.x) *
           ((i & 2) ? within.y : 1.0f - within.y);
  }
  return sum * all->sky.xyz;
}

/// What a camera ray sees where it hits nothing, premultiplied.
FUNCTION float4 background_light(const Lighting* lighting, __constant ShotParameters* shot, float3 direction) {
  return (shot->flags & SHOT_TRANSPARENT) ? (float4)(0.0f) : with_alpha(environment_light(lighting, direction), 1.0f);
}
