// An edge-avoiding à-trous filter steered by variance (Dammertz et al., 2010; Schied et al., "Spatiotemporal
// Variance-Guided Filtering", 2017). It smooths only differences that noise could explain, so it fades out by itself.

#include "kernels/film/estimate.cl"

/// How many variances a squared difference may be before it counts as an edge.
#ifndef DENOISE_STRENGTH
#define DENOISE_STRENGTH 8.0f
#endif

/// Planes of `guides`.
enum {
  GUIDE_NORMAL,    // w: the albedo's brightness
  GUIDE_POSITION,  // w: a pixel's width there; 0 where nothing is hit
  GUIDE_ALBEDO,    // The colour is divided by it while it is filtered, which keeps patterns sharp; w: raw variance
};

FUNCTION bool is_drawn(__constant Frame* frame, int index, uint samples, int rows_ahead) {
  return samples > 0 || index / frame->width < rows_ahead;
}

__kernel void resolve_paths(__constant Frame* frame, GLOBAL const float4* film, uint samples, int rows_ahead,
                            GLOBAL float4* linear) {
  const int index = get_global_id(0);
  if (index >= frame->width * frame->height) return;
  linear[index] =
      is_drawn(frame, index, samples, rows_ahead) ? estimate_pixel(frame, film, index).color : (float4)(0.0f);
}

__kernel void prepare_guides(__constant Frame* frame, GLOBAL const float4* film, GLOBAL float4* guides,
                             GLOBAL float4* light) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const Estimate estimate = estimate_pixel(frame, film, index);
  const float4 albedo_sum = film[FILM_ALBEDO * count + index];
  const float hits = albedo_sum.w;
  // The floor stands for highlights, which do not take the surface's colour.
  const float3 albedo = (0.1f * hits + 0.9f * albedo_sum.xyz + (estimate.samples - hits)) / estimate.samples;
  const float brightness = dot(albedo, (float3)(1.0f / 3.0f));
  guides[GUIDE_NORMAL * count + index] = with_w(film[FILM_NORMAL * count + index].xyz / estimate.samples, brightness);
  guides[GUIDE_POSITION * count + index] = film[FILM_POSITION * count + index] / max(hits, 1.0f);
  guides[GUIDE_ALBEDO * count + index] = with_w(albedo, estimate.variance / square(brightness));
  light[index] = with_w(min(estimate.color.xyz / albedo * frame->background.w, 1e9f), estimate.color.w);
}

/// -log of how likely two pixels, `distance` apart, are to show the same smooth surface.
FUNCTION float unlikeness(float4 normal, float4 position, float4 other_normal, float4 other_position, float distance) {
  const float4 turn = (normal - other_normal) * vec4(1.0f, 1.0f, 1.0f, 0.5f);
  const float off_plane =
      dot(normal.xyz + other_normal.xyz, other_position.xyz - position.xyz) / (distance * position.w + 1e-20f);
  return 24.0f * dot(turn, turn) + square(min(fabs(off_plane), 100.0f));
}

/// Pools the variance of a pixel's neighbours. While there are few samples, their differences say more than their own.
__kernel void pool_variance(__constant Frame* frame, GLOBAL const float4* guides, GLOBAL const float4* light,
                            uint samples, GLOBAL float* variance) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const float4 normal = guides[GUIDE_NORMAL * count + index];
  const float4 position = guides[GUIDE_POSITION * count + index];
  const int radius = samples < 4 ? 2 : 1;
  float4 sums = (float4)(0.0f);  // Weight, brightness, its square, variance.
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int other = clamp(index / frame->width + dy, 0, frame->height - 1) * frame->width +
                        clamp(index % frame->width + dx, 0, frame->width - 1);
      const float weight = native_exp(-min(0.25f * unlikeness(normal, position, guides[GUIDE_NORMAL * count + other],
                                                              guides[GUIDE_POSITION * count + other], 2.0f),
                                           60.0f));
      const float level = dot(light[other], vec4(1.0f / 3.0f, 1.0f / 3.0f, 1.0f / 3.0f, -1.0f));
      sums += weight * vec4(1.0f, level, level * level, guides[GUIDE_ALBEDO * count + other].w);
    }
  }
  sums /= sums.x;
  const float own = guides[GUIDE_ALBEDO * count + index].w;
  const float pooled = samples < 4 ? max(sums.z - sums.y * sums.y, sums.w) : 0.7f * sums.w + 0.3f * own;
  variance[index] = position.w > 0.0f ? pooled : 0.0f;
}

/// One pass, with taps `step` pixels apart. The last puts the albedo back.
__kernel void filter_light(__constant Frame* frame, GLOBAL const float4* guides, GLOBAL const float4* light,
                           GLOBAL const float* variance, int step, int is_last, GLOBAL float4* light_out,
                           GLOBAL float* variance_out) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const int2 at = (int2)(index % frame->width, index / frame->width);
  const float4 normal = guides[GUIDE_NORMAL * count + index];
  const float4 position = guides[GUIDE_POSITION * count + index];
  const float4 own = light[index];
  const float own_variance = variance[index];
  float4 sum = own;
  float total = 1.0f;
  float variance_sum = own_variance;
  for (int tap = 0; tap < 25 && own_variance > 1e-9f; ++tap) {
    const int2 offset = (int2)(tap % 5 - 2, tap / 5 - 2);
    const int2 there = at + offset * step;
    if (tap == 12 || there.x < 0 || there.y < 0 || there.x >= frame->width || there.y >= frame->height) continue;
    const int other = there.y * frame->width + there.x;
    const float squared_taps = offset.x * offset.x + offset.y * offset.y;
    const float4 value = light[other];
    const float4 change = (value - own) * vec4(0.58f, 0.58f, 0.58f, 1.0f);
    const float other_variance = variance[other];
    const float cost = 0.4f * squared_taps +
                       dot(change, change) / (DENOISE_STRENGTH * (own_variance + other_variance)) +
                       unlikeness(normal, position, guides[GUIDE_NORMAL * count + other],
                                  guides[GUIDE_POSITION * count + other], step * sqrt(squared_taps));
    const float weight = native_exp(-min(cost, 60.0f));
    sum += weight * value;
    total += weight;
    variance_sum += weight * weight * other_variance;
  }
  sum /= total;
  light_out[index] =
      is_last ? with_w(sum.xyz * guides[GUIDE_ALBEDO * count + index].xyz / frame->background.w, sum.w) : sum;
  variance_out[index] = variance_sum / (total * total);
}
