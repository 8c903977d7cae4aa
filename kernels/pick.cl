#include "kernels/camera.cl"
#include "kernels/field/surface.cl"

/// Finds what one point of the picture shows: a position, and the row of the shape there or 0.
__kernel void pick(Records records, Tape pool, __constant Grid* grids, __constant CameraRays* camera, float x, float y,
                   GLOBAL PickedPoint* picked) {
  const World world = {records, pool, grids};
  const Ray ray = camera_ray(camera, vec2(x, y) - camera->middle, (float2)(0.0f));
  const Hit hit = intersect(world, &ray);
  picked->row = 0;
  if (hit.tape == 0) return;
  const Surface surface = shade_hit(world, &ray, hit);
  picked->position = with_w(surface.position, 0.0f);
  picked->row = surface.row;
}
