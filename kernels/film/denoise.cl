// An edge-avoiding à-trous filter steered by variance (Dammertz et al., 2010; Schied et al., "Spatiotemporal
// Variance-Guided Filtering", 2017). It smooths only differences that noise could explain, so it fades out by itself.

#include "kernels/film/estimate.cl"

/// How many variances a squared difference may be before it counts as an edge.
#define DENOISE_STRENGTH 8.0f
/// What the guides multiply normals and the roots of albedos by.
#define NORMAL_WEIGHT 4.0f
#define ALBEDO_WEIGHT 12.0f

/// What a pixel sees first, scaled so that a difference of 1 is an edge. The host allots three float4 for it.
typedef struct {
  float4 normal;    // w: the pixel's coverage
  float4 position;  // w: its width there; 0 where nothing is hit
  float4 albedo;    // w: the variance of its own samples
} Guide;

FUNCTION Guide load_guide(GLOBAL const float4* guides, int count, int index) {
  return (Guide){guides[index], guides[count + index], guides[2 * count + index]};
}

__kernel void prepare_guides(__constant Frame* frame, GLOBAL const float4* film, GLOBAL float4* guides,
                             GLOBAL float4* light) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const Estimate estimate = estimate_pixel(frame, film, index);
  const float4 albedo_sum = film[FILM_ALBEDO * count + index];
  const float hits = albedo_sum.w;
  guides[index] = with_w(film[FILM_NORMAL * count + index].xyz, 2.0f * hits) * (NORMAL_WEIGHT / estimate.samples);
  guides[count + index] = film[FILM_POSITION * count + index] / max(hits, 1.0f);
  guides[2 * count + index] = with_w(ALBEDO_WEIGHT * sqrt(albedo_sum.xyz / estimate.samples), estimate.variance);
  light[index] = with_w(min(estimate.color.xyz * frame->background.w, 1e9f), estimate.color.w);
}

/// -log of how likely two pixels, `distance` apart, are to show the same smooth surface.
FUNCTION float unlikeness(Guide a, Guide b, float distance) {
  const float4 turn = a.normal - b.normal;
  const float3 tint = a.albedo.xyz - b.albedo.xyz;
  const float off_plane = dot(a.normal.xyz + b.normal.xyz, a.position.xyz - b.position.xyz) /
                          (NORMAL_WEIGHT * distance * a.position.w + 1e-20f);
  return dot(turn, turn) + dot(tint, tint) + square(min(fabs(off_plane), 100.0f));
}

/// Pools the variance of a pixel's neighbours. While there are few samples, their differences say more than their own.
__kernel void pool_variance(__constant Frame* frame, GLOBAL const float4* guides, GLOBAL const float4* light,
                            uint samples, GLOBAL float* variance) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const int2 last = (int2)(frame->width, frame->height) - 1;
  const int2 at = (int2)(index % frame->width, index / frame->width);
  const Guide own = load_guide(guides, count, index);
  float4 sums = (float4)(0.0f);  // Weight, brightness, its square, variance.
  for (int tap = 0; tap < 25 && (own.position.w > 0.0f || (frame->flags & FRAME_FLOOR)); ++tap) {
    const int2 there = clamp(at + (int2)(tap % 5 - 2, tap / 5 - 2), (int2)(0), last);
    const int other = there.y * frame->width + there.x;
    const Guide guide = load_guide(guides, count, other);
    const float level = dot(light[other], vec4(1.0f / 3.0f, 1.0f / 3.0f, 1.0f / 3.0f, -1.0f));
    sums += native_exp(-min(0.25f * unlikeness(own, guide, 2.0f), 60.0f)) *
            vec4(1.0f, level, level * level, guide.albedo.w);
  }
  sums /= sums.x + SLIVER;
  // So few samples miss most of the rare bright paths, and with them most of the variance.
  variance[index] = max(sums.w, samples < 4 ? sums.z - sums.y * sums.y : 0.3f * own.albedo.w) * (1.0f + 4.0f / samples);
}

/// One pass, with taps `step` pixels apart. The last takes the exposure out again.
__kernel void filter_light(__constant Frame* frame, GLOBAL const float4* guides, GLOBAL const float4* light,
                           GLOBAL const float* variance, int step, int is_last, GLOBAL float4* light_out,
                           GLOBAL float* variance_out) {
  const int count = frame->width * frame->height;
  const int index = get_global_id(0);
  if (index >= count) return;
  const int2 at = (int2)(index % frame->width, index / frame->width);
  const Guide guide = load_guide(guides, count, index);
  const float4 own = light[index];
  const float own_variance = variance[index];
  float4 sum = own;
  float total = 1.0f;
  float variance_sum = own_variance;
  // Noise below a tenth of an 8-bit level is left alone.
  for (int tap = 0; tap < 25 && own_variance > 4e-8f * (max3(own.xyz) + 0.01f); ++tap) {
    const int2 offset = (int2)(tap % 5 - 2, tap / 5 - 2);
    const int2 there = at + offset * step;
    const float squared_taps = offset.x * offset.x + offset.y * offset.y;
    const bool outside = there.x < 0 || there.y < 0 || there.x >= frame->width || there.y >= frame->height;
    if (squared_taps == 0.0f || squared_taps > 5.0f || outside) continue;
    const int other = there.y * frame->width + there.x;
    const float4 value = light[other];
    const float4 change = (value - own) * vec4(0.58f, 0.58f, 0.58f, 1.0f);
    const float other_variance = variance[other];
    const float cost = 0.4f * squared_taps +
                       dot(change, change) / (DENOISE_STRENGTH * (own_variance + other_variance)) +
                       unlikeness(guide, load_guide(guides, count, other), step * sqrt(squared_taps));
    const float weight = native_exp(-min(cost, 60.0f));
    sum += weight * value;
    total += weight;
    variance_sum += weight * weight * other_variance;
  }
  sum /= total;
  light_out[index] = is_last ? with_w(sum.xyz / frame->background.w, sum.w) : sum;
  variance_out[index] = variance_sum / (total * total);
}
