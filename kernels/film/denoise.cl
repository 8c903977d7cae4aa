// An edge-avoiding à-trous filter steered by variance (Dammertz et al., 2010; Schied et al., "Spatiotemporal
// Variance-Guided Filtering", 2017). It smooths only differences that noise could explain, so it fades out by itself.

#include "kernels/film/estimate.cl"

/// How many variances a squared difference may be before it counts as an edge.
#define DENOISE_STRENGTH 8.0f
/// What the guides multiply normals and the roots of albedos by.
#define NORMAL_WEIGHT 4.0f
#define ALBEDO_WEIGHT 12.0f
/// 1/√3, so that a change in all three colours counts as much as one in alpha.
#define CHANNEL_WEIGHT 0.58f
/// The filter is a Gaussian, exp(-this × taps²), over 5×5 taps without the corners.
#define TAP_FALLOFF 0.4f
/// exp(-60) is as good as nothing, and still in the range of `native_exp`.
#define MOST_COST 60.0f
/// Noise below a tenth of an 8-bit level is left alone: this variance for each unit of brightness.
#define UNSEEN_VARIANCE 4e-8f

/// What a pixel sees first, scaled so that a difference of 1 is an edge. The host allots three float4 for it.
typedef struct {
  float4 normal_and_coverage;
  float4 position_and_width;
  float4 albedo_and_variance;
} Guide;

FUNCTION float3 guide_normal(Guide guide) { return guide.normal_and_coverage.xyz; }
FUNCTION float3 guide_position(Guide guide) { return guide.position_and_width.xyz; }
/// Of the pixel at that position; 0 where nothing is hit.
FUNCTION float guide_width(Guide guide) { return guide.position_and_width.w; }
FUNCTION float3 guide_albedo(Guide guide) { return guide.albedo_and_variance.xyz; }
/// Of the pixel's own samples.
FUNCTION float guide_variance(Guide guide) { return guide.albedo_and_variance.w; }

FUNCTION Guide load_guide(GLOBAL const float4* guides, int count, int index) {
  return (Guide){guides[index], guides[count + index], guides[2 * count + index]};
}

__kernel void prepare_guides(__constant ShotParameters* shot, GLOBAL const float4* film, GLOBAL float4* guides,
                             GLOBAL float4* light) {
  const int count = shot->width * shot->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const Estimate estimate = estimate_pixel(shot, film, index);
  const float4 albedo_sum = film[FILM_ALBEDO * count + index];
  const float hits = summed_hits(albedo_sum);
  guides[index] = with_w(film[FILM_NORMAL * count + index].xyz, 2.0f * hits) * (NORMAL_WEIGHT / estimate.samples);
  guides[count + index] = film[FILM_POSITION * count + index] / max(hits, 1.0f);
  guides[2 * count + index] = with_w(ALBEDO_WEIGHT * sqrt(albedo_sum.xyz / estimate.samples), estimate.variance);
  light[index] =
      with_alpha(min(rgb_of(estimate.color) * shot->exposure_factor, BRIGHTEST_ESTIMATE), alpha_of(estimate.color));
}

/// -log of how likely two pixels, `distance` apart, are to show the same smooth surface.
FUNCTION float unlikeness(Guide a, Guide b, float distance) {
  const float4 turn = a.normal_and_coverage - b.normal_and_coverage;
  const float3 tint = guide_albedo(a) - guide_albedo(b);
  const float off_plane = dot(guide_normal(a) + guide_normal(b), guide_position(a) - guide_position(b)) /
                          (NORMAL_WEIGHT * distance * guide_width(a) + 1e-20f);
  return dot(turn, turn) + dot(tint, tint) + square(min(fabs(off_plane), 100.0f));
}

/// Pools the variance of a pixel's neighbours. While there are few samples, their differences say more than their own.
__kernel void pool_variance(__constant ShotParameters* shot, GLOBAL const float4* guides, GLOBAL const float4* light,
                            uint samples, GLOBAL float* variance) {
  const int count = shot->width * shot->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const int2 last = (int2)(shot->width, shot->height) - 1;
  const int2 at = (int2)(index % shot->width, index / shot->width);
  const Guide own = load_guide(guides, count, index);
  float total = 0.0f, level_sum = 0.0f, square_sum = 0.0f, variance_sum = 0.0f;
  for (int tap = 0; tap < 25 && (guide_width(own) > 0.0f || (shot->flags & SHOT_FLOOR)); ++tap) {
    const int2 there = clamp(at + (int2)(tap % 5 - 2, tap / 5 - 2), (int2)(0), last);
    const int other = there.y * shot->width + there.x;
    const Guide guide = load_guide(guides, count, other);
    const float level = dot(light[other], vec4(1.0f / 3.0f, 1.0f / 3.0f, 1.0f / 3.0f, -1.0f));
    const float weight = native_exp(-min(0.25f * unlikeness(own, guide, 2.0f), MOST_COST));
    total += weight;
    level_sum += weight * level;
    square_sum += weight * (level * level);
    variance_sum += weight * guide_variance(guide);
  }
  total += SLIVER;
  const float mean_level = level_sum / total;
  const float spread = square_sum / total - mean_level * mean_level;
  // So few samples miss most of the rare bright paths, and with them most of the variance.
  variance[index] =
      max(variance_sum / total, samples < 4 ? spread : 0.3f * guide_variance(own)) * (1.0f + 4.0f / samples);
}

/// One pass, with taps `step` pixels apart. The last takes the exposure out again.
__kernel void filter_light(__constant ShotParameters* shot, GLOBAL const float4* guides, GLOBAL const float4* light,
                           GLOBAL const float* variance, int step, int is_last, GLOBAL float4* light_out,
                           GLOBAL float* variance_out) {
  const int count = shot->width * shot->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const int2 at = (int2)(index % shot->width, index / shot->width);
  const Guide guide = load_guide(guides, count, index);
  const float4 own = light[index];
  const float own_variance = variance[index];
  float4 sum = own;
  float total = 1.0f;
  float variance_sum = own_variance;
  for (int tap = 0; tap < 25 && own_variance > UNSEEN_VARIANCE * (max3(rgb_of(own)) + DARK_LEVEL); ++tap) {
    const int2 offset = (int2)(tap % 5 - 2, tap / 5 - 2);
    const int2 there = at + offset * step;
    const float squared_taps = offset.x * offset.x + offset.y * offset.y;
    const bool outside = there.x < 0 || there.y < 0 || there.x >= shot->width || there.y >= shot->height;
    if (squared_taps == 0.0f || squared_taps > 5.0f || outside) continue;
    const int other = there.y * shot->width + there.x;
    const float4 value = light[other];
    const float4 change = (value - own) * with_alpha((float3)(CHANNEL_WEIGHT), 1.0f);
    const float other_variance = variance[other];
    const float cost = TAP_FALLOFF * squared_taps +
                       dot(change, change) / (DENOISE_STRENGTH * (own_variance + other_variance)) +
                       unlikeness(guide, load_guide(guides, count, other), step * sqrt(squared_taps));
    const float weight = native_exp(-min(cost, MOST_COST));
    sum += weight * value;
    total += weight;
    variance_sum += weight * weight * other_variance;
  }
  sum /= total;
  light_out[index] = is_last ? with_alpha(rgb_of(sum) / shot->exposure_factor, alpha_of(sum)) : sum;
  variance_out[index] = variance_sum / (total * total);
}
