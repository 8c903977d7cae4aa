// The camera's rays, and what they see first.

#include "kernels/camera.cl"
#include "kernels/path/pixel.cl"
#include "kernels/path/scatter.cl"

/// A Gaussian of σ = 0.4 pixels, cut off at 3σ, sampled so that every sample has the same weight. The samples lie on a
/// sunflower spiral that starts at the centre. All pixels share it, which keeps edges free of noise.
FUNCTION float2 sample_pixel_filter(uint sample) {
  const float2 u = convert_float2((uint2)(reverse_bits(sample), sample * 0x9e3779b9u) >> 8) * 0x1p-24f;
  return 0.4f * sqrt(max(-2.0f * native_log(1.0f - 0.9889f * u.x), 0.0f)) * on_circle(u.y);
}

FUNCTION Sampler pixel_sampler(__constant Frame* frame, Pixel pixel) {
  return make_sampler(frame->origin_x + pixel.x, frame->origin_y + pixel.y, frame->seed, pixel.sample, frame->samples);
}

FUNCTION Ray first_ray(__constant CameraRays* camera, __constant Frame* frame, Pixel pixel) {
  float2 lens = (float2)(0.0f);
  if (camera->aperture > 0.0f) {
    Sampler sampler = pixel_sampler(frame, pixel);
    lens = sample_disc(draw_pair(&sampler));
  }
  return camera_ray(camera, pixel_centre(camera, pixel.x, pixel.y) + sample_pixel_filter(pixel.sample), lens);
}

FUNCTION void start_path(Path* path, __constant CameraRays* camera, __constant Frame* frame, Pixel pixel, uint tag,
                         float3 throughput) {
  path->throughput = throughput;
  path->absorption = (float3)(0.0f);
  path->outer_ior = 1.5f;
  path->blur = 0.0f;
  path->opaque_hits = path->glass_hits = 0;
  path->sampler = pixel_sampler(frame, pixel);
  if (camera->aperture > 0.0f) draw_pair(&path->sampler);  // The lens has had that.
  path->tag = tag;
}

/// The studio's floor is no part of the scene, so it has no place in the layers and hides nothing.
FUNCTION bool meet_floor(__constant Frame* frame, const Ray* ray, Surface* surface) {
  const float3 up = frame->floor_plane.xyz;
  const float rise = dot(ray->direction, up);
  const float t = (frame->floor_plane.w - dot(ray->origin, up)) / min(rise, -SLIVER);
  if (!(frame->flags & FRAME_FLOOR) || rise >= 0.0f || t <= ray->t_min || t >= ray->t_max) return false;
  surface->position = ray->origin + ray->direction * t;
  surface->normal = up;
  surface->resolution = ray_resolution(ray, t);
  surface->height = surface->clearance = 0.0f;
  surface->row = 0;
  return true;
}

/// For the denoiser and for layers.
FUNCTION void record_guides(GLOBAL float4* film, __constant CameraRays* camera, __constant Frame* frame, Pixel pixel,
                            const Ray* ray, Hit hit, const Surface* surface) {
  const bool met = hit.tape != 0;
  if (!(frame->flags & FRAME_GUIDES) || (!met && pixel.sample > 0)) return;
  const float depth = (hit.t - ray->t_min) * dot(ray->direction, camera->forward.xyz);
  add_to_film(film, frame, pixel, FILM_ALBEDO, met ? with_w(surface->material.color.xyz, 1.0f) : (float4)(0.0f));
  add_to_film(film, frame, pixel, FILM_NORMAL, met ? with_w(surface->normal, depth) : (float4)(0.0f));
  add_to_film(film, frame, pixel, FILM_POSITION,
              met ? with_w(surface->position + frame->anchor_shift.xyz, surface->resolution / PIXEL_RESOLUTION)
                  : (float4)(0.0f));
}

/// Returns the start of the path's RESULT_OF_PATH. A shadow catcher becomes white and matte.
FUNCTION float4 see_first(GLOBAL float4* film, const Lighting* lighting, __constant CameraRays* camera,
                          __constant Frame* frame, Pixel pixel, const Ray* ray, Hit hit, Surface* surface,
                          float3 passed) {
  const bool caught = hit.tape != 0 ? surface->material.emission.w > 0.5f : meet_floor(frame, ray, surface);
  if (caught) surface->material = (Material){.color = (float4)(1.0f), .optics = vec4(0.0f, 1.5f, 0.0f, 0.0f)};
  record_guides(film, camera, frame, pixel, ray, hit, surface);
  const float3 behind =
      caught || hit.tape == 0 ? background_light(lighting, frame, ray->direction).xyz : (float3)(0.0f);
  if (frame->flags & FRAME_CATCHER) {
    add_to_film(film, frame, pixel, FILM_BEHIND, caught ? with_w(behind, 1.0f) : (float4)(0.0f));
  }
  if (caught) return (float4)(0.0f);
  return hit.tape != 0 ? with_w(passed * surface->material.emission.xyz, SAW_SURFACE)
                       : with_w(passed * behind, SAW_NOTHING);
}
