// The modes that need no random numbers: `draft`, `normal` and `steps`.

#include "kernels/camera.cl"
#include "kernels/film/display.cl"
#include "kernels/light/environment.cl"
#include "kernels/light/spawn.cl"

/// What a lamp, taken as a point, gives a white surface that faces it. Sets the way to it.
FUNCTION float3 lamp_as_point(GLOBAL const Lamp* lamp, float3 p, float3* direction, float* distance) {
  const uint kind = lamp->kind;
  *direction = lamp->direction;
  if (!SCENE_LAMPS || kind == LIGHT_SUN) return lamp->color;
  *direction = towards_lamp(lamp, p, distance);
  if (kind == LIGHT_POINT) return lamp->color / square(max(*distance, lamp->radius));
  // The form factor of a disc with the same area.
  const float area = kind == LIGHT_AREA ? lamp->area * max(-dot(*direction, lamp->direction), 0.0f) : 0.0f;
  return lamp->color * (area / (PI_F * square(*distance) + area));
}

/// The steps of a pixel's rays.
typedef struct {
  int most;  // That one of them took.
  int total;
} StepCounts;

FUNCTION float4 shade_draft(World world, const Lighting* lighting, __constant ShotParameters* shot, const Ray* ray,
                            Hit hit, StepCounts* steps) {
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
    *steps = (StepCounts){max(steps->most, blocker.steps), steps->total + blocker.steps};
    if (blocker.tape != 0) {
      blocked += arriving;
    } else {
      light += arriving;
    }
  }
  const float4 lit = with_alpha(material_color(&surface.material) * light + material_emission(&surface.material), 1.0f);
  if (material_catcher(&surface.material) == 0.0f) return lit;
  const float shadow = dot(blocked, (float3)(1.0f)) / (dot(light + blocked, (float3)(1.0f)) + SLIVER);
  const float4 caught = mix(background_light(lighting, shot, ray->direction), vec4(0.0f, 0.0f, 0.0f, 1.0f), shadow);
  return mix(lit, caught, material_catcher(&surface.material));
}

/// Black through red and yellow to white at 256 steps, on a logarithmic scale; cyan where a ray ran out.
FUNCTION float4 heat(StepCounts steps) {
  if (steps.most >= MOST_STEPS) return vec4(0.0f, 1.0f, 1.0f, 1.0f);
  const float level = log2(1.0f + steps.total) / 8.0f;
  return with_alpha(clamp(3.0f * level - vec3(0.0f, 1.0f, 2.0f), 0.0f, 1.0f), 1.0f);
}

FUNCTION float4 trace_preview(World world, const Lighting* lighting, __constant ShotParameters* shot, const Ray* ray) {
  const Hit hit = intersect(world, ray);
#ifdef MODE_NORMAL
  return hit.tape != 0 ? with_alpha(0.5f + 0.5f * shade_hit(world, ray, hit).normal, 1.0f) : (float4)(0.0f);
#else
  StepCounts steps = {hit.steps, hit.steps};
  const float4 color = hit.tape != 0 ? shade_draft(world, lighting, shot, ray, hit, &steps)
                                     : background_light(lighting, shot, ray->direction);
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
  if (x >= shot->width || y >= shot->height) return;
  const World world = {records, pool, grids};
  const Lighting lighting = SCENE_LIGHTING;
  const int index = y * shot->width + x;
  for (uint sample = first_sample; sample < end_sample; ++sample) {
    const Ray ray =
        camera_ray(camera, pixel_centre(camera, x, y) + sample_offset(sample, shot->samples), (float2)(0.0f));
    const float4 color = trace_preview(world, &lighting, shot, &ray);
    if (shot->flags & SHOT_WITHOUT_FILM) {
      pixels[index] = display_pixel(shot, color, ROUND_TO_NEAREST);
    } else {
      film[index] = sample > 0 ? film[index] + color : color;
    }
  }
}
