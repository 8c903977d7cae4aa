// From the film's sums to a picture.

#include "kernels/film/display.cl"

/// Divides the sums of a mode other than `path`. Rows before `rows_ahead` have had one sample more.
__kernel void average(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                      GLOBAL float4* linear) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  samples += index / frame->width < rows_ahead;
  linear[index] = samples > 0 ? film[index] / (float)samples : (float4)(0.0f);
}

__kernel void display(__constant Frame* frame, GLOBAL const float4* linear, GLOBAL uchar4* pixels) {
  const int index = get_global_id(0);
  if (index < frame->width * frame->height) pixels[index] = display_pixel(frame, linear[index]);
}
