#include "kernels/field/intersect.cl"
#include "kernels/frame.h"

/// The share of a pixel's width to which rays resolve the surface.
#define PIXEL_RESOLUTION 0.025f

/// `pixel` is measured from the camera's axis, rightwards and down; `lens` lies in the unit disc.
FUNCTION Ray camera_ray(__constant CameraRays* camera, float2 pixel, float2 lens) {
  const float3 sideways = camera->right.xyz * pixel.x - camera->up.xyz * pixel.y;
  const float3 eye_shift = (camera->right.xyz * lens.x + camera->up.xyz * lens.y) * camera->aperture;
  const float depth = camera->centre.w;
  const float3 direction = camera->forward.xyz + sideways * camera->up.w - eye_shift / camera->focus;
  const float per_depth = norm(direction);
  return (Ray){camera->centre.xyz + sideways * camera->right.w + eye_shift * (1.0f - depth / camera->focus),
               direction / per_depth,
               -depth * per_depth,
               camera->forward.w,
               PIXEL_RESOLUTION * camera->right.w,
               PIXEL_RESOLUTION * camera->up.w / per_depth,
               FROM_EITHER,
               MOST_STEPS};
}

/// The centre of a film's pixel, from the camera's axis.
FUNCTION float2 pixel_centre(__constant CameraRays* camera, int x, int y) {
  return vec2(x + 0.5f, y + 0.5f) - camera->middle;
}
