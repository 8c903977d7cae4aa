// The modes that need no random numbers: `draft`, `normal` and `steps`.

#include "kernels/camera.cl"
#include "kernels/film/display.cl"
#include "kernels/light/environment.cl"
#include "kernels/light/spawn.cl"

/// What a lamp, taken as a point, gives a white surface that faces it. Sets the way to it.
FUNCTION float3 lamp_as_point(GLOBAL const Lamp* lamp, float3 p, float3* direction, float* distance) {
  const int kind = (int)lamp->position.w;
  *direction = lamp->direction.xyz;
  if (!SCENE_LAMPS || kind == LIGHT_SUN) return lamp->color.xyz;
  const float4 towards = probe_point(lamp->position.xyz - p);
  *direction = towards.xyz;
  *distance = towards.w;
  if (kind == LIGHT_POINT) return lamp->color.xyz / square(max(towards.w, lamp->direction.w));
  // The form factor of a disc with the same area.
  const float area = kind == LIGHT_AREA ? lamp->side_u.w * max(-dot(towards.xyz, lamp->direction.xyz), 0.0f) : 0.0f;
  return lamp->color.xyz * (area / (PI_F * square(towards.w) + area));
}

/// Counts into `*steps` the most that one ray took, and their sum.
FUNCTION float4 shade_draft(World world, const Lighting* lighting, __constant Frame* frame, const Ray* ray, Hit hit,
                            int2* steps) {
  const Surface surface = shade_hit(world, ray, hit);
  float3 light = lighting->all->mean.xyz;
  float3 blocked = (float3)(0.0f);
  for (uint i = 0; i < (SCENE_LAMPS ? lighting->all->lamps : lighting->all->suns); ++i) {
    float3 direction;
    float distance = ray->t_max;
    float3 arriving = lamp_as_point(lighting->lamps + i, surface.position, &direction, &distance);
    arriving *= dot(direction, surface.normal);
    if (max3(arriving) <= 0.0f) continue;
    const Ray shadow_ray = leave_surface(&surface, direction, short_of_lamp(&surface, distance), hit.side);
    const Hit blocker = intersect(world, &shadow_ray);
    *steps = (int2)(max(steps->x, blocker.steps), steps->y + blocker.steps);
    if (blocker.tape != 0) {
      blocked += arriving;
    } else {
      light += arriving;
    }
  }
  const float4 lit = with_w(surface.material.color.xyz * light + surface.material.emission.xyz, 1.0f);
  if (surface.material.emission.w == 0.0f) return lit;
  const float shadow = dot(blocked, (float3)(1.0f)) / (dot(light + blocked, (float3)(1.0f)) + SLIVER);
  const float4 caught = mix(background_light(lighting, frame, ray->direction), vec4(0.0f, 0.0f, 0.0f, 1.0f), shadow);
  return mix(lit, caught, surface.material.emission.w);
}

/// Black through red and yellow to white at 256 steps, on a logarithmic scale; cyan where a ray ran out.
FUNCTION float4 heat(int2 steps) {
  if (steps.x >= MOST_STEPS) return vec4(0.0f, 1.0f, 1.0f, 1.0f);
  const float level = log2(1.0f + steps.y) / 8.0f;
  return with_w(clamp(3.0f * level - vec3(0.0f, 1.0f, 2.0f), 0.0f, 1.0f), 1.0f);
}

FUNCTION float4 trace_preview(World world, const Lighting* lighting, __constant Frame* frame, const Ray* ray) {
  const Hit hit = intersect(world, ray);
#ifdef MODE_NORMAL
  return hit.tape != 0 ? with_w(0.5f + 0.5f * shade_hit(world, ray, hit).normal, 1.0f) : (float4)(0.0f);
#else
  int2 steps = (int2)(hit.steps);
  const float4 color = hit.tape != 0 ? shade_draft(world, lighting, frame, ray, hit, &steps)
                                     : background_light(lighting, frame, ray->direction);
#ifdef MODE_STEPS
  return heat(steps);
#else
  return color;
#endif
#endif
}

/// A Hammersley set, centred in the pixel. All pixels share it, which keeps edges free of noise.
FUNCTION float2 sample_offset(uint sample, uint samples) {
  uint reversed = 0;
  uint rows = 1;
  for (; rows < samples; rows *= 2) reversed = reversed << 1 | ((sample & rows) != 0);
  return vec2((sample + 0.5f) / samples, (reversed + 0.5f) / rows) - 0.5f;
}

/// Adds the samples [first_sample, end_sample) to the rows from `first_row` on.
__kernel void draw(SCENE_PARAMETERS, GLOBAL float4* film, GLOBAL uchar4* pixels, int first_row, uint first_sample,
                   uint end_sample) {
  const int x = get_global_id(0);
  const int y = get_global_id(1) + first_row;
  if (x >= frame->width || y >= frame->height) return;
  const World world = {records, pool, grids};
  const Lighting lighting = SCENE_LIGHTING;
  const int index = y * frame->width + x;
  for (uint sample = first_sample; sample < end_sample; ++sample) {
    const Ray ray =
        camera_ray(camera, pixel_centre(camera, x, y) + sample_offset(sample, frame->samples), (float2)(0.0f));
    const float4 color = trace_preview(world, &lighting, frame, &ray);
    if (frame->flags & FRAME_ONE_SHOT) {
      pixels[index] = display_pixel(frame, color, 0.5f);
    } else {
      film[index] = sample > 0 ? film[index] + color : color;
    }
  }
}
