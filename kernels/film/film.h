// The *film* holds the sums of a picture's samples, in planes of one float4 for every pixel. Checkpoints save it whole.
//
// Noise is measured as the difference between two halves of the samples, which, unlike their spread, credits them for
// being stratified. *Alternating* sums take each sample with the sign of its half.
#ifndef ISOMARCH_FILM_H
#define ISOMARCH_FILM_H

#include "kernels/color.h"
#include "kernels/layout.h"

BEGIN_PORTABLE

/// Modes other than `path` have only the first plane.
enum {
  FILM_COLOR,     // Colour with alpha.
  FILM_MOMENTS,   // `Moments`
  FILM_ALBEDO,    // The albedo, and `summed_hits`.
  FILM_NORMAL,    // The normal, and `summed_depth`.
  FILM_POSITION,  // The position, and the pixel's width there.
  FILM_SHADOW,    // `CatcherSums`
  FILM_BEHIND,    // The background behind a shadow catcher, with the catcher's coverage as its alpha.
  FILM_PLANES,
};

/// The Thue-Morse sequence, whose halves are each well spread.
FUNCTION float half_sign(uint sample) { return popcount(sample) % 2 == 0 ? 1.0f : -1.0f; }

FUNCTION float summed_hits(float4 albedo_sums) { return albedo_sums.w; }
FUNCTION float summed_depth(float4 normal_sums) { return normal_sums.w; }

typedef struct {
  float samples;
  float alternating_brightness;
  uint first_shape;  // The row of the shape first seen.
  float finished;    // 1 once the pixel needs no more samples.
} Moments;

FUNCTION Moments unpack_moments(float4 stored) {
  const Moments moments = {stored.x, stored.y, float_as_row(stored.z), stored.w};
  return moments;
}

FUNCTION float4 pack_moments(Moments moments) {
  return vec4(moments.samples, moments.alternating_brightness, row_as_float(moments.first_shape), moments.finished);
}

/// The brightness on a shadow catcher: what objects take from it, and what there would be without them.
typedef struct {
  float lost, unshadowed;
  float alternating_lost, alternating_unshadowed;
} CatcherSums;

FUNCTION CatcherSums unpack_catcher_sums(float4 stored) {
  const CatcherSums sums = {stored.x, stored.y, stored.z, stored.w};
  return sums;
}

/// What one sample adds to them.
FUNCTION float4 pack_catcher_sample(float lost, float unshadowed, uint sample) {
  return vec4(lost, unshadowed, lost * half_sign(sample), unshadowed * half_sign(sample));
}

END_PORTABLE

#endif
