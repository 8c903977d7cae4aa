// Owen-scrambled Sobol points in two dimensions, shuffled anew for each pair of dimensions
// (Burley, "Practical Hash-based Owen Scrambling", 2020).

#include "kernels/portable.h"

typedef struct {
  uint reversed_index;
  uint seed;  // Changes with each draw.
} Sampler;

/// 2³² over the golden ratio, whose multiples are spread most evenly.
#define GOLDEN_STEP 0x9e3779b9u

FUNCTION uint reverse_bits(uint x) {
#ifdef __NV_CL_C_VERSION
  asm("brev.b32 %0, %0;" : "+r"(x));  // NVIDIA's compiler does not see that the rest is this one instruction.
  return x;
#else
  x = (x >> 1 & 0x55555555u) | (x & 0x55555555u) << 1;
  x = (x >> 2 & 0x33333333u) | (x & 0x33333333u) << 2;
  x = (x >> 4 & 0x0f0f0f0fu) | (x & 0x0f0f0f0fu) << 4;
  return as_uint(as_uchar4(x).wzyx);
#endif
}

FUNCTION uint mix_bits(uint x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

/// Each bit is flipped by a hash of the bits below it (Laine and Karras, 2011, with Vegdahl's constants).
FUNCTION uint scramble(uint x, uint seed) {
  x ^= x * 0x3d20adeau;
  x = (x + seed) * (seed >> 16 | 1u);
  x ^= x * 0x05526c56u;
  return x ^ x * 0x53a22864u;
}

/// Six bits, each moved to twice its place.
FUNCTION uint spread_bits(uint x) {
  x = (x & 15u) | (x & 48u) << 4;
  x = (x | x << 2) & 0x333u;
  return (x | x << 1) & 0x555u;
}

/// The pixels of a 64×64 block share one sequence, in Z order. Neighbours' errors then cancel, which leaves little
/// that the eye or the denoiser cannot average away (Ahmed and Wonka, "Screen-Space Blue-Noise Diffusion of Monte
/// Carlo Sampling Error via Hierarchical Ordering of Pixels", 2020).
FUNCTION Sampler make_sampler(uint x, uint y, uint seed, uint sample, uint samples) {
  const uint index = (spread_bits(x & 63) | spread_bits(y & 63) << 1) << (32 - clz(samples - 1)) | sample;
  return (Sampler){reverse_bits(index), mix_bits((x >> 6) + (y >> 6 << 16) + mix_bits(seed))};
}

FUNCTION float2 draw_pair(Sampler* sampler) {
  sampler->seed += GOLDEN_STEP;
  const uint seed = mix_bits(sampler->seed);
  const uint first = reverse_bits(scramble(sampler->reversed_index, seed));
  // Sobol's second matrix is Pascal's triangle modulo 2.
  uint second = first ^ first >> 16;
  second ^= second >> 8 & 0x00ff00ffu;
  second ^= second >> 4 & 0x0f0f0f0fu;
  second ^= second >> 2 & 0x33333333u;
  second ^= second >> 1 & 0x55555555u;
  const uint2 bits =
      (uint2)(reverse_bits(scramble(first, seed * 0x2c1b3c6du)), reverse_bits(scramble(second, seed * 0x297a2d39u)));
  return convert_float2(bits >> 8) * 0x1p-24f;
}

/// True with `probability`. Stretches what is left of `*u` over [0, 1) again, so that it can be used once more.
FUNCTION bool choose(float probability, float* u) {
  const bool chosen = *u < probability;
  *u = min(chosen ? *u / probability : (*u - probability) / (1.0f - probability), 0x1.fffffep-1f);
  return chosen;
}

FUNCTION float2 on_circle(float u) { return cos_sin(2.0f * PI_F * (u - 0.5f)); }

FUNCTION float2 sample_disc(float2 u) { return sqrt(u.x) * on_circle(u.y); }

/// Two directions at right angles to a unit vector (Duff et al., "Building an Orthonormal Basis, Revisited", 2017).
typedef struct {
  float3 x, y, z;
} Axes;

FUNCTION Axes axes_around(float3 z) {
  const float side = z.z >= 0.0f ? 1.0f : -1.0f;
  const float a = -1.0f / (side + z.z);
  const float b = z.x * z.y * a;
  return (Axes){vec3(1.0f + side * z.x * z.x * a, side * b, -side * z.x), vec3(b, side + z.y * z.y * a, -z.y), z};
}

FUNCTION float3 to_axes(Axes axes, float3 v) { return vec3(dot(v, axes.x), dot(v, axes.y), dot(v, axes.z)); }
FUNCTION float3 from_axes(Axes axes, float3 v) { return axes.x * v.x + axes.y * v.y + axes.z * v.z; }

/// Cones are given by `height`, 1 - cos of their half angle, which stays precise where they are narrow.
FUNCTION float3 sample_cone(float3 axis, float height, float2 u) {
  const float drop = u.x * height;
  return from_axes(axes_around(axis), (float3)(sqrt(drop * (2.0f - drop)) * on_circle(u.y), 1.0f - drop));
}

FUNCTION float cone_pdf(float height) { return 1.0f / (2.0f * PI_F * height); }
FUNCTION bool in_cone(float3 axis, float height, float3 direction) {
  return 0.5f * dot(direction - axis, direction - axis) <= height;
}
