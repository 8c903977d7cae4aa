// Rays that leave a surface, and must not hit it again.

#include "kernels/field/surface.cl"

/// Where a ray starts, on whichever side `direction` points to.
FUNCTION float3 leaving_point(const Surface* surface, float3 direction) {
  const float side = dot(direction, surface->normal) >= 0.0f ? 1.0f : -1.0f;
  return surface->position + surface->normal * side * (surface->clearance + max(-side * surface->height, 0.0f));
}

FUNCTION Ray leave_surface(const Surface* surface, float3 direction, float t_max, uint side) {
  return (Ray){leaving_point(surface, direction), direction, 0.0f, t_max, surface->resolution, 0.0f, side, MOST_STEPS};
}

/// A lamp may lie on a wall, which must not shadow it, so a shadow ray covers only this share of the way.
#define SHADOW_RAY_SHARE 0.999f

/// The length of a shadow ray.
FUNCTION float short_of_lamp(const Surface* surface, float distance) {
  return max(SHADOW_RAY_SHARE * distance - 2.0f * surface->clearance, 0.0f);
}
