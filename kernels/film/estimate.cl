// What a path-traced film says of each pixel, and which pixels need no more samples.

#include "kernels/frame.h"

typedef struct {
  float4 color;    // Premultiplied.
  float variance;  // Of that mean's brightness, after exposure: a rough guess, and 0 after one sample.
  float samples;
} Estimate;

FUNCTION Estimate estimate_pixel(__constant Frame* frame, GLOBAL const float4* film, int index) {
  const int stride = frame->width * frame->height;
  const float2 moments = film[FILM_MOMENTS * stride + index].xy;
  const float samples = moments.x;
  Estimate estimate = {film[FILM_COLOR * stride + index] / samples, 0.0f, samples};
  // With an odd count, one half has a sample more.
  const float surplus = (uint)samples % 2 == 1 ? half_sign((uint)samples - 1) : 0.0f;
  const float difference = (moments.y - surplus * brightness(estimate.color.xyz)) / samples;
  estimate.variance = square(min(fabs(difference) * frame->background.w, 1e9f));
  if (frame->flags & FRAME_CATCHER) {
    // A shadow is the share of the light that objects take from the catcher. It darkens what lies behind.
    const float4 sums = film[FILM_SHADOW * stride + index];
    const float4 behind = film[FILM_BEHIND * stride + index] / samples;
    const float shadow = clamp(sums.x / (sums.y + SLIVER), 0.0f, 1.0f);
    estimate.color +=
        with_w(behind.xyz * (1.0f - shadow), behind.w * ((frame->flags & FRAME_TRANSPARENT) ? shadow : 1.0f));
    estimate.variance += min(square((sums.z - shadow * sums.w) / (sums.y + SLIVER)), 1.0f);
  }
  return estimate;
}

/// A pixel is finished once it and its neighbours are sure of their 8-bit values; the more samples were asked for,
/// the surer.
__kernel void retire_pixels(__constant Frame* frame, GLOBAL const float4* film, GLOBAL uchar* finished) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  const float allowed = 0.016f * rsqrt((float)frame->samples);
  bool sure = true;
  for (int i = 0; i < 9; ++i) {
    const int x = clamp(index % frame->width + i % 3 - 1, 0, frame->width - 1);
    const int y = clamp(index / frame->width + i / 3 - 1, 0, frame->height - 1);
    const Estimate estimate = estimate_pixel(frame, film, y * frame->width + x);
    const float level = brightness(estimate.color.xyz) * frame->background.w;
    // The display value goes about as the square root; where only alpha is in doubt, as alpha.
    sure &= estimate.variance <= 4.0f * square(allowed) * (level + 0.01f);
    sure &= estimate.color.w * (1.0f - estimate.color.w) <= square(allowed) * estimate.samples;
  }
  finished[index] = sure;
}

/// A pass of its own, since the first reads its neighbours' moments.
__kernel void mark_finished(__constant Frame* frame, GLOBAL float4* film, GLOBAL const uchar* finished) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index < count && finished[index]) film[FILM_MOMENTS * count + index].w = 1.0f;
}
