// From the film's sums to a picture.

#include "kernels/film/display.cl"
#include "kernels/film/estimate.cl"

/// Divides the sums of a mode other than `path`. Rows before `rows_ahead` have had one sample more.
__kernel void average(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                      GLOBAL float4* linear) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  samples += index / frame->width < rows_ahead;
  linear[index] = samples > 0 ? film[index] / (float)samples : (float4)(0.0f);
}

__kernel void resolve_paths(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                            GLOBAL float4* linear) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  const bool drawn = samples > 0 || index / frame->width < rows_ahead;
  linear[index] = drawn ? estimate_pixel(frame, film, index).color : (float4)(0.0f);
}

__kernel void display(__constant Frame* frame, GLOBAL const float4* linear, GLOBAL uchar4* pixels) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  // Roberts's R2 sequence, over the whole picture.
  const uint noise =
      (frame->origin_x + index % frame->width) * 0xc13fa9a9u + (frame->origin_y + index / frame->width) * 0x91e10da5u;
  pixels[index] =
      display_pixel(frame, linear[index], (frame->flags & FRAME_DITHER) ? 0.05f + 0.9f * 0x1p-32f * noise : 0.5f);
}
