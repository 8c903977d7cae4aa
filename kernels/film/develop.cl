// From the film's sums to a picture.

#include "kernels/film/display.cl"
#include "kernels/film/estimate.cl"

/// Rows before `rows_ahead` have had one sample more.
FUNCTION float4 mean_color(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                           int index) {
  samples += index / frame->width < rows_ahead;
  if (samples == 0) return (float4)(0.0f);
  return (frame->flags & FRAME_PATHS) ? estimate_pixel(frame, film, index).color : film[index] / (float)samples;
}

FUNCTION uchar4 dithered_pixel(__constant Frame* frame, float4 color, int index) {
  // Roberts's R2 sequence, over the whole picture.
  const uint noise =
      (frame->origin_x + index % frame->width) * 0xc13fa9a9u + (frame->origin_y + index / frame->width) * 0x91e10da5u;
  return display_pixel(frame, color, (frame->flags & FRAME_DITHER) ? 0.05f + 0.9f * 0x1p-32f * noise : 0.5f);
}

__kernel void average(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                      GLOBAL float4* linear) {
  const int index = get_global_id(0);
  if (index < frame->width * frame->height) linear[index] = mean_color(frame, film, samples, rows_ahead, index);
}

__kernel void display_average(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                              GLOBAL uchar4* pixels) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  pixels[index] = dithered_pixel(frame, mean_color(frame, film, samples, rows_ahead, index), index);
}

__kernel void display(__constant Frame* frame, GLOBAL const float4* linear, GLOBAL uchar4* pixels) {
  const int index = get_global_id(0);
  if (index < frame->width * frame->height) pixels[index] = dithered_pixel(frame, linear[index], index);
}
