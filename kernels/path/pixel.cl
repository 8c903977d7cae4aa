// The pixels of a batch, and their sums on the film.

#include "kernels/film/film.h"
#include "kernels/path/result.cl"
#include "kernels/shot.h"

/// Keeps the sums of any number of samples finite.
#define BRIGHTEST_SAMPLE 1e15f

typedef struct {
  uint x, y;
  uint sample;
} Pixel;

/// The pixel of a work-item, in a launch of one for each.
FUNCTION Pixel own_pixel(Batch batch, uint sample_in_batch) {
  return (Pixel){get_global_id(0), get_global_id(1) + batch.first_row, batch.first_sample + sample_in_batch};
}

/// Counts work-items group by group, so in such a launch it is the pixel's first slot.
FUNCTION uint own_index(void) {
  return ((get_group_id(1) * get_num_groups(0) + get_group_id(0)) * TILE_SIDE + get_local_id(1)) * TILE_SIDE +
         get_local_id(0);
}

FUNCTION GLOBAL float4* film_sum(GLOBAL float4* film, __constant ShotParameters* shot, Pixel pixel, uint plane) {
  return film + (plane * shot->height + pixel.y) * shot->width + pixel.x;
}

FUNCTION void add_to_film(GLOBAL float4* film, __constant ShotParameters* shot, Pixel pixel, uint plane, float4 value) {
  GLOBAL float4* sum = film_sum(film, shot, pixel, plane);
  *sum = pixel.sample == 0 ? value : *sum + value;
}

FUNCTION bool needs_samples(GLOBAL float4* film, __constant ShotParameters* shot, Batch batch) {
  const Pixel pixel = own_pixel(batch, 0);
  return pixel.x < shot->width && pixel.y < batch.end_row &&
         (pixel.sample == 0 || unpack_moments(*film_sum(film, shot, pixel, FILM_MOMENTS)).finished == 0.0f);
}

/// Adds a batch's results to the film in the order of their samples.
__kernel void add_results(__constant ShotParameters* shot, GLOBAL float4* film, GLOBAL const float4* results,
                          Batch batch) {
  if (!needs_samples(film, shot, batch)) return;
  for (uint i = 0; i < batch.samples; ++i) {
    const Pixel pixel = own_pixel(batch, i);
    GLOBAL const float4* result = results + own_index() + i * batch.pixels;
    const float4 own = result[RESULT_OF_PATH * batch.capacity];
    const bool missed = saw_nothing(own);
    const bool caught = saw_catcher(own);
    const float4 shadows = missed ? start_shadow_result(0) : result[RESULT_OF_SHADOW * batch.capacity];
    const float3 sum = result_light(own) + result_light(shadows);
    const float3 light = all(isfinite(sum)) ? min(sum, BRIGHTEST_SAMPLE) : (float3)(0.0f);
    const float alpha = missed && (shot->flags & SHOT_TRANSPARENT) ? 0.0f : 1.0f;
    add_to_film(film, shot, pixel, FILM_COLOR, caught ? (float4)(0.0f) : with_alpha(light, alpha));
    if (shot->flags & SHOT_CATCHER) {
      const float unshadowed = unshadowed_brightness(own);
      add_to_film(
          film, shot, pixel, FILM_SHADOW,
          caught ? pack_catcher_sample(unshadowed - brightness(light), unshadowed, pixel.sample) : (float4)(0.0f));
    }
    GLOBAL float4* stored = film_sum(film, shot, pixel, FILM_MOMENTS);
    Moments moments = unpack_moments(pixel.sample == 0 ? (float4)(0.0f) : *stored);
    moments.samples += 1.0f;
    moments.alternating_brightness += caught ? 0.0f : brightness(light) * half_sign(pixel.sample);
    if (moments.first_shape == 0) moments.first_shape = shape_seen(shadows);
    moments.finished = 0.0f;
    *stored = pack_moments(moments);
  }
}
