// The normal and the material where a ray has hit: one more pass over the tape.

#include "kernels/field/intersect.cl"
#include "kernels/field/sample.cl"

typedef struct {
  float3 position;
  float3 normal;  // Towards the side that the ray came from.
  Material material;
  uint row;
  /// How far the position lies before the surface, and how far a new ray must start from that.
  float height, clearance;
  float resolution;
} Surface;

FUNCTION Surface shade_hit(World world, const Ray* ray, Hit hit) {
  Surface surface;
  surface.position = ray->origin + ray->direction * hit.t;
  surface.resolution = ray_resolution(ray, hit.t);
  Sample sample;
  surface.material =
      sample_field(world.records, world.pool + hit.tape, surface.position, surface.resolution, ON_SURFACE, &sample);
  const float squared = dot(probe_gradient(sample.probe), probe_gradient(sample.probe));
  const float facing = (hit.side == FROM_INSIDE ? -1.0f : 1.0f) * rsqrt(squared + SLIVER);
  surface.normal = squared > SLIVER ? probe_gradient(sample.probe) * facing : -ray->direction;
  surface.row = sample.row;
  const float rounding = 2.0f * sample.rounding + ROUNDING_ERROR * fabs(hit.t);
  surface.position -= ray->direction * rounding;  // Out of a corner, which no one normal leads out of.
  surface.clearance = 0.5f * surface.resolution + rounding;
  surface.height = clamp(probe_value(sample.probe) * facing, -4.0f * surface.clearance, 4.0f * surface.clearance);
  return surface;
}
