#include "kernels/field/intersect.cl"
#include "kernels/shot.h"

/// The share of a pixel's width to which rays resolve the surface.
#define PIXEL_RESOLUTION 0.025f

/// `pixel` is measured from the camera's axis, rightwards and down; `lens` lies in the unit disc.
FUNCTION Ray camera_ray(__constant CameraRays* camera, float2 pixel, float2 lens) {
  const float3 sideways = camera->right * pixel.x - camera->up * pixel.y;
  const float3 eye_shift = (camera->right * lens.x + camera->up * lens.y) * camera->aperture;
  const float depth = camera->depth;
  const float3 direction = camera->forward + sideways * camera->pixel_spread - eye_shift / camera->focus;
  const float per_depth = norm(direction);
  return (Ray){camera->centre + sideways * camera->pixel_width + eye_shift * (1.0f - depth / camera->focus),
               direction / per_depth,
               -depth * per_depth,
               camera->horizon,
               PIXEL_RESOLUTION * camera->pixel_width,
               PIXEL_RESOLUTION * camera->pixel_spread / per_depth,
               FROM_EITHER,
               MOST_STEPS};
}

/// The centre of a film's pixel, from the camera's axis.
FUNCTION float2 pixel_centre(__constant CameraRays* camera, int x, int y) {
  return vec2(x + 0.5f, y + 0.5f) - camera->middle;
}
