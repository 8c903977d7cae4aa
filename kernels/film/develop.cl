// From the film's sums to a picture.

#include "kernels/film/display.cl"
#include "kernels/film/estimate.cl"

/// Rows before `rows_ahead` have had one sample more.
FUNCTION float4 mean_color(__constant ShotParameters* shot, GLOBAL const float4* film, uint samples, int rows_ahead,
                           int index) {
  samples += index / shot->width < rows_ahead;
  if (samples == 0) return (float4)(0.0f);
  return (shot->flags & SHOT_PATHS) ? estimate_pixel(shot, film, index).color : film[index] / (float)samples;
}

FUNCTION uchar4 dithered_pixel(__constant ShotParameters* shot, float4 color, int index) {
  // Roberts's R2 sequence, over the whole picture. It keeps off 0 and 1, so that exact levels stay as they are.
  const uint noise =
      (shot->origin_x + index % shot->width) * 0xc13fa9a9u + (shot->origin_y + index / shot->width) * 0x91e10da5u;
  return display_pixel(shot, color, (shot->flags & SHOT_DITHER) ? 0.05f + 0.9f * 0x1p-32f * noise : ROUND_TO_NEAREST);
}

__kernel void average(__constant ShotParameters* shot, GLOBAL const float4* film, uint samples, int rows_ahead,
                      GLOBAL float4* linear) {
  const int index = get_global_id(0);
  if (index < shot->width * shot->height) linear[index] = mean_color(shot, film, samples, rows_ahead, index);
}

__kernel void display_average(__constant ShotParameters* shot, GLOBAL const float4* film, uint samples, int rows_ahead,
                              GLOBAL uchar4* pixels) {
  const int index = get_global_id(0);
  if (index >= shot->width * shot->height) return;
  pixels[index] = dithered_pixel(shot, mean_color(shot, film, samples, rows_ahead, index), index);
}

__kernel void display(__constant ShotParameters* shot, GLOBAL const float4* linear, GLOBAL uchar4* pixels) {
  const int index = get_global_id(0);
  if (index < shot->width * shot->height) pixels[index] = dithered_pixel(shot, linear[index], index);
}
