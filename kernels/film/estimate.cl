// What a path-traced film says of each pixel, and which pixels need no more samples.

#include "kernels/film/film.h"
#include "kernels/shot.h"

/// Exposed light is limited to this, so that sums of its squares stay finite.
#define BRIGHTEST_ESTIMATE 1e9f
/// A finished pixel's error in display values, times the root of the samples asked for: half an 8-bit level at 64.
#define RETIRING_ERROR 0.016f
/// Is added to a brightness that noise is judged against, since the display's curve is not endlessly steep at black.
#define DARK_LEVEL 0.01f

typedef struct {
  float4 color;    // Premultiplied.
  float variance;  // Of that mean's brightness, after exposure: a rough guess, and 0 after one sample.
  float samples;
} Estimate;

FUNCTION Estimate estimate_pixel(__constant ShotParameters* shot, GLOBAL const float4* film, int index) {
  const int stride = shot->width * shot->height;
  const Moments moments = unpack_moments(film[FILM_MOMENTS * stride + index]);
  const float samples = moments.samples;
  Estimate estimate = {film[FILM_COLOR * stride + index] / samples, 0.0f, samples};
  // With an odd count, one half has a sample more.
  const float surplus = (uint)samples % 2 == 1 ? half_sign((uint)samples - 1) : 0.0f;
  const float difference = (moments.alternating_brightness - surplus * brightness(rgb_of(estimate.color))) / samples;
  estimate.variance = square(min(fabs(difference) * shot->exposure_factor, BRIGHTEST_ESTIMATE));
  if (shot->flags & SHOT_CATCHER) {
    // A shadow is the share of the light that objects take from the catcher. It darkens what lies behind.
    const CatcherSums sums = unpack_catcher_sums(film[FILM_SHADOW * stride + index]);
    const float4 behind = film[FILM_BEHIND * stride + index] / samples;
    const float shadow = clamp(sums.lost / (sums.unshadowed + SLIVER), 0.0f, 1.0f);
    estimate.color += with_alpha(rgb_of(behind) * (1.0f - shadow),
                                 alpha_of(behind) * ((shot->flags & SHOT_TRANSPARENT) ? shadow : 1.0f));
    estimate.variance +=
        min(square((sums.alternating_lost - shadow * sums.alternating_unshadowed) / (sums.unshadowed + SLIVER)), 1.0f);
  }
  return estimate;
}

/// A pixel is finished once it and its neighbours are sure of their 8-bit values; the more samples were asked for,
/// the surer.
__kernel void retire_pixels(__constant ShotParameters* shot, GLOBAL const float4* film, GLOBAL uchar* finished) {
  const int index = get_global_id(0);
  if (index >= shot->width * shot->height) return;
  const float allowed = RETIRING_ERROR * rsqrt((float)shot->samples);
  bool sure = true;
  for (int i = 0; i < 9; ++i) {
    const int x = clamp(index % shot->width + i % 3 - 1, 0, shot->width - 1);
    const int y = clamp(index / shot->width + i / 3 - 1, 0, shot->height - 1);
    const Estimate estimate = estimate_pixel(shot, film, y * shot->width + x);
    const float level = brightness(rgb_of(estimate.color)) * shot->exposure_factor;
    // The display value goes about as the square root; where only alpha is in doubt, as alpha.
    sure &= estimate.variance <= 4.0f * square(allowed) * (level + DARK_LEVEL);
    sure &= alpha_of(estimate.color) * (1.0f - alpha_of(estimate.color)) <= square(allowed) * estimate.samples;
  }
  finished[index] = sure;
}

/// A pass of its own, since the first reads its neighbours' moments.
__kernel void mark_finished(__constant ShotParameters* shot, GLOBAL float4* film, GLOBAL const uchar* finished) {
  const int count = shot->width * shot->height;
  const int index = get_global_id(0);
  if (index >= count || !finished[index]) return;
  Moments moments = unpack_moments(film[FILM_MOMENTS * count + index]);
  moments.finished = 1.0f;
  film[FILM_MOMENTS * count + index] = pack_moments(moments);
}
