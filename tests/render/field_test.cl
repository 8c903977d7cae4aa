#include "kernels/camera.cl"
#include "kernels/cells/cells.h"
#include "kernels/field/sample.cl"

__attribute__((noinline)) float value_at(Records records, Tape tape, float3 p) {
  return line_start(
      bound_field(records, tape, FROM_OUTSIDE, (Segment){p, (float3)(0.0f), 0.0f}, 0.0f, FAR, 0.0f, ALL_KINDS).line);
}

__kernel void field_values(Records records, Tape pool, __constant Grid* grids, Tape whole, GLOBAL float4* points) {
  GLOBAL float4* point = points + get_global_id(0);
  // Away from a function's surface the marcher makes do with bounds, so there the value comes from shading.
  Tape word = whole;
  while (!is_solid(word_kind(*word)) && !(word_flags(*word) & WORD_LAST)) ++word;
  if (!is_solid(word_kind(*word))) {
    point->w = value_at(records, whole, point->xyz);
    return;
  }
  Sample sample;
  sample_field(records, whole, point->xyz, 0.0f, ON_SURFACE, &sample);
  point->w = probe_value(sample.probe);
}

/// For each pixel: how deep into a solid the ray was at worst before its hit, by tiny steps through the whole tape;
/// the nearest that the field comes to zero around the hit; its steps; and whether it hit.
__kernel void audit_rays(Records records, Tape pool, __constant Grid* grids, Tape whole, __constant CameraRays* camera,
                         int width, float step, float longest, GLOBAL float4* audits) {
  const int index = get_global_id(0);
  const World world = {records, pool, grids};
  Ray ray = camera_ray(camera, pixel_centre(camera, index % width, index / width), (float2)(0.0f));
  ray.t_max = ray.t_min + longest;
  ray.resolution = step / 8.0f;
  ray.spread = 0.0f;
  const Hit hit = intersect(world, &ray);
  const float side = hit.side == FROM_INSIDE ? -1.0f : 1.0f;
  float deepest = 0.0f;
  float gap = FAR;
  int solid_steps = 0;
  for (int i = 0;; ++i) {
    const float t = hit.t + step * (1 - i);
    if (t < ray.t_min) break;
    const float value = side * value_at(records, whole, ray.origin + ray.direction * t);
    solid_steps = i > 2 && value < 0.0f ? solid_steps + 1 : 0;
    if (solid_steps > 1) deepest = max(deepest, -value);
    if (i <= 2) gap = min(gap, max(value, 0.0f));
  }
  audits[index] = vec4(deepest, hit.tape != 0 ? gap : 0.0f, (float)hit.steps, hit.tape != 0 ? 1.0f : 0.0f);
}
