// The camera's rays, and what they see first.

#include "kernels/camera.cl"
#include "kernels/path/pixel.cl"
#include "kernels/path/scatter.cl"

/// The pixel filter is a Gaussian of this σ in pixels. It is cut off at 3σ, which holds 1 - exp(-9/2) of it.
#define FILTER_SIGMA 0.4f
#define FILTER_SHARE 0.9889f
/// Stands for an index that is unknown or does not matter: that of common glass.
#define DEFAULT_IOR 1.5f

/// Every sample has the same weight. The samples lie on a sunflower spiral that starts at the centre. All pixels share
/// it, which keeps edges free of noise.
FUNCTION float2 sample_pixel_filter(uint sample) {
  const float2 u = convert_float2((uint2)(reverse_bits(sample), sample * GOLDEN_STEP) >> 8) * 0x1p-24f;
  return FILTER_SIGMA * sqrt(max(-2.0f * native_log(1.0f - FILTER_SHARE * u.x), 0.0f)) * on_circle(u.y);
}

FUNCTION Sampler pixel_sampler(__constant ShotParameters* shot, Pixel pixel) {
  return make_sampler(shot->origin_x + pixel.x, shot->origin_y + pixel.y, shot->seed, pixel.sample, shot->samples);
}

FUNCTION Ray first_ray(__constant CameraRays* camera, __constant ShotParameters* shot, Pixel pixel) {
  float2 lens = (float2)(0.0f);
  if (camera->aperture > 0.0f) {
    Sampler sampler = pixel_sampler(shot, pixel);
    lens = sample_disc(draw_pair(&sampler));
  }
  return camera_ray(camera, pixel_centre(camera, pixel.x, pixel.y) + sample_pixel_filter(pixel.sample), lens);
}

FUNCTION void start_path(Path* path, __constant CameraRays* camera, __constant ShotParameters* shot, Pixel pixel,
                         uint tag, float3 throughput) {
  path->throughput = throughput;
  path->absorption = (float3)(0.0f);
  path->outer_ior = DEFAULT_IOR;
  path->blur = 0.0f;
  path->hits.opaque = path->hits.glass = 0;
  path->sampler = pixel_sampler(shot, pixel);
  if (camera->aperture > 0.0f) draw_pair(&path->sampler);  // The lens has had that.
  path->tag = tag;
}

/// The studio's floor is no part of the scene, so it has no place in the layers and hides nothing.
FUNCTION bool intersect_floor(__constant ShotParameters* shot, const Ray* ray, Surface* surface) {
  const float3 up = shot->floor_normal;
  const float rise = dot(ray->direction, up);
  const float t = (shot->floor_height - dot(ray->origin, up)) / min(rise, -SLIVER);
  if (!(shot->flags & SHOT_FLOOR) || rise >= 0.0f || t <= ray->t_min || t >= ray->t_max) return false;
  surface->position = ray->origin + ray->direction * t;
  surface->normal = up;
  surface->resolution = ray_resolution(ray, t);
  surface->height = surface->clearance = 0.0f;
  surface->row = 0;
  return true;
}

/// For the denoiser and for layers.
FUNCTION void record_guides(GLOBAL float4* film, __constant CameraRays* camera, __constant ShotParameters* shot,
                            Pixel pixel, const Ray* ray, Hit hit, const Surface* surface) {
  const bool seen = hit.tape != 0;
  if (!(shot->flags & SHOT_GUIDES) || (!seen && pixel.sample > 0)) return;
  const float depth = (hit.t - ray->t_min) * dot(ray->direction, camera->forward);
  add_to_film(film, shot, pixel, FILM_ALBEDO, seen ? with_w(material_color(&surface->material), 1.0f) : (float4)(0.0f));
  add_to_film(film, shot, pixel, FILM_NORMAL, seen ? with_w(surface->normal, depth) : (float4)(0.0f));
  add_to_film(film, shot, pixel, FILM_POSITION,
              seen ? with_w(surface->position + shot->anchor_shift.xyz, surface->resolution / PIXEL_RESOLUTION)
                   : (float4)(0.0f));
}

/// Where materials blend, the greater part decides.
FUNCTION bool is_shadow_catcher(const Material* material) { return material_catcher(material) > 0.5f; }

FUNCTION Material matte_white(void) {
  Material material = NO_MATERIAL;
  set_color(&material, (float3)(1.0f));
  set_cover(&material, 1.0f);
  set_ior(&material, DEFAULT_IOR);
  return material;
}

/// Returns the start of the path's RESULT_OF_PATH. A shadow catcher becomes white and matte.
FUNCTION float4 see_first(GLOBAL float4* film, const Lighting* lighting, __constant CameraRays* camera,
                          __constant ShotParameters* shot, Pixel pixel, const Ray* ray, Hit hit, Surface* surface,
                          float3 passed) {
  const bool caught = hit.tape != 0 ? is_shadow_catcher(&surface->material) : intersect_floor(shot, ray, surface);
  if (caught) surface->material = matte_white();
  record_guides(film, camera, shot, pixel, ray, hit, surface);
  const float3 behind =
      caught || hit.tape == 0 ? rgb_of(background_light(lighting, shot, ray->direction)) : (float3)(0.0f);
  if (shot->flags & SHOT_CATCHER) {
    add_to_film(film, shot, pixel, FILM_BEHIND, caught ? with_alpha(behind, 1.0f) : (float4)(0.0f));
  }
  if (caught) return start_on_catcher();
  return hit.tape != 0 ? start_on_surface(passed * material_emission(&surface->material))
                       : start_on_nothing(passed * behind);
}
