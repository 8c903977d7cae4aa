#include "kernels/camera.cl"
#include "kernels/field/surface.cl"

/// Finds what one point of the film shows: a position, and the row of the shape there or none.
__kernel void pick(Records records, Tape pool, __constant Grid* grids, __constant CameraRays* camera, float x, float y,
                   GLOBAL float4* result) {
  const World world = {records, pool, grids};
  const Ray ray = camera_ray(camera, vec2(x, y) - camera->middle, (float2)(0.0f));
  const Hit hit = intersect(world, &ray);
  *result = with_w((float3)(0.0f), row_as_float(0));
  if (hit.tape == 0) return;
  const Surface surface = shade_hit(world, &ray, hit);
  *result = with_w(surface.position, row_as_float(surface.row));
}
