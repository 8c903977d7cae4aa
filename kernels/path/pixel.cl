// The pixels of a batch, and their sums on the film.

#include "kernels/frame.h"
#include "kernels/layout.h"
#include "kernels/path/batch.h"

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

FUNCTION GLOBAL float4* film_sum(GLOBAL float4* film, __constant Frame* frame, Pixel pixel, uint plane) {
  return film + (plane * frame->height + pixel.y) * frame->width + pixel.x;
}

FUNCTION void add_to_film(GLOBAL float4* film, __constant Frame* frame, Pixel pixel, uint plane, float4 value) {
  GLOBAL float4* sum = film_sum(film, frame, pixel, plane);
  *sum = pixel.sample == 0 ? value : *sum + value;
}

FUNCTION bool needs_samples(GLOBAL float4* film, __constant Frame* frame, Batch batch) {
  const Pixel pixel = own_pixel(batch, 0);
  return pixel.x < frame->width && pixel.y < batch.end_row &&
         (pixel.sample == 0 || film_sum(film, frame, pixel, FILM_MOMENTS)->w == 0.0f);
}

/// Adds a batch's results to the film in the order of their samples.
__kernel void add_results(__constant Frame* frame, GLOBAL float4* film, GLOBAL const float4* results, Batch batch) {
  if (!needs_samples(film, frame, batch)) return;
  for (uint i = 0; i < batch.samples; ++i) {
    const Pixel pixel = own_pixel(batch, i);
    GLOBAL const float4* result = results + own_index() + i * batch.pixels;
    const float4 own = result[RESULT_OF_PATH * batch.capacity];
    const bool missed = own.w == SAW_NOTHING;
    const bool caught = own.w >= 0.0f;
    const float4 shadows = missed ? with_w((float3)(0.0f), row_as_float(0)) : result[RESULT_OF_SHADOW * batch.capacity];
    const float3 sum = own.xyz + shadows.xyz;
    const float3 light = all(isfinite(sum)) ? min(sum, 1e15f) : (float3)(0.0f);
    const float alpha = missed && (frame->flags & FRAME_TRANSPARENT) ? 0.0f : 1.0f;
    add_to_film(film, frame, pixel, FILM_COLOR, caught ? (float4)(0.0f) : with_w(light, alpha));
    if (frame->flags & FRAME_CATCHER) {
      const float2 sums = vec2(own.w - brightness(light), own.w);
      add_to_film(film, frame, pixel, FILM_SHADOW,
                  caught ? (float4)(sums, sums * half_sign(pixel.sample)) : (float4)(0.0f));
    }
    GLOBAL float4* moments = film_sum(film, frame, pixel, FILM_MOMENTS);
    const float4 before = pixel.sample == 0 ? vec4(0.0f, 0.0f, row_as_float(0), 0.0f) : *moments;
    *moments = vec4(before.x + 1.0f, before.y + (caught ? 0.0f : brightness(light) * half_sign(pixel.sample)),
                    float_as_row(before.z) == 0 ? shadows.w : before.z, 0.0f);
  }
}
