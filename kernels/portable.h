// Lets a file compile as OpenCL C and as C++. Such a file writes `vec3(a, b, c)` and uses no swizzles, because in C++
// `(float3)(a, b, c)` silently means (c, c, c).
#ifndef ISOMARCH_PORTABLE_H
#define ISOMARCH_PORTABLE_H

#ifdef __OPENCL_VERSION__

#define GLOBAL __global
// Forced, so that private structs passed by pointer stay in registers.
#define FUNCTION static inline __attribute__((always_inline))
#define uvec2(x, y) ((uint2)((x), (y)))
#define vec2(x, y) ((float2)((x), (y)))
#define vec3(x, y, z) ((float3)((x), (y), (z)))
#define vec4(x, y, z, w) ((float4)((x), (y), (z), (w)))
#ifdef cl_intel_vec_len_hint
// The vectoriser of Intel's CPU runtime computes formulas and noise wrongly, and takes most of the compiling time.
#define __kernel __attribute__((intel_vec_len_hint(1))) __kernel
#endif
#define BEGIN_PORTABLE
#define END_PORTABLE

#else

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

#define GLOBAL
#define FUNCTION inline
#define BEGIN_PORTABLE namespace isomarch::device {
#define END_PORTABLE }

namespace isomarch::device {

// NOLINTBEGIN(readability-identifier-naming): OpenCL's names.
using uint = std::uint32_t;
using uint2 = glm::uvec2;
using float2 = glm::vec2;
using float3 = glm::vec3;
using float4 = glm::vec4;
using uvec2 = uint2;
using vec2 = float2;
using vec3 = float3;
using vec4 = float4;
// NOLINTEND(readability-identifier-naming)

using glm::clamp, glm::max, glm::min, glm::mix;
using std::acos, std::atan2, std::copysign, std::cos, std::exp, std::fabs, std::floor, std::log, std::pow, std::sin,
    std::sqrt;
using std::exp2, std::fma, std::fmax, std::fmin, std::log2, std::popcount;

inline float2 fabs(float2 v) { return glm::abs(v); }
inline float3 fabs(float3 v) { return glm::abs(v); }
inline float rsqrt(float x) { return 1.0f / std::sqrt(x); }
inline uint as_uint(float x) { return std::bit_cast<uint>(x); }
inline float as_float(uint x) { return std::bit_cast<float>(x); }

}  // namespace isomarch::device

#endif

BEGIN_PORTABLE

#define PI_F 3.14159265f
/// Stands for infinity, which some compilers assume away. Its square is still a float.
#define FAR 1e18f
/// Keeps a divisor from zero.
#define SLIVER 1e-30f
/// What a few operations on floats lose, as a share of their operands.
#define ROUNDING_ERROR 0x1p-22f

FUNCTION float3 xyz(float4 v) { return vec3(v.x, v.y, v.z); }
FUNCTION float4 with_w(float3 v, float w) { return vec4(v.x, v.y, v.z, w); }
FUNCTION float max3(float3 v) { return max(v.x, max(v.y, v.z)); }
FUNCTION float min3(float3 v) { return min(v.x, min(v.y, v.z)); }
FUNCTION float3 axis_vector(int axis) {
  return vec3(axis == 0 ? 1.0f : 0.0f, axis == 1 ? 1.0f : 0.0f, axis == 2 ? 1.0f : 0.0f);
}
FUNCTION float square(float x) { return x * x; }
// The built-in `length` and `normalize` guard against overflow, at several times the cost.
FUNCTION float norm(float3 v) { return sqrt(dot(v, v)); }
FUNCTION float3 unit(float3 v) { return v * rsqrt(dot(v, v) + SLIVER); }

/// Right to about 2e-7 × max(1, |angle|). The built-in functions allow for huge angles, at many times the cost.
FUNCTION float2 cos_sin(float angle) {
  const float turns = angle * (0.5f / PI_F);
  const float x = (turns - floor(turns + 0.5f)) * PI_F;  // Half the angle, where Taylor's series is short.
  const float y = x * x;
  const float s =
      x * (1.0f - y * (1.0f / 6 - y * (1.0f / 120 - y * (1.0f / 5040 - y * (1.0f / 362880 - y * 2.47e-8f)))));
  const float c = 1.0f - y * (0.5f - y * (1.0f / 24 - y * (1.0f / 720 - y * (1.0f / 40320 - y * 2.705e-7f))));
  return vec2(c * c - s * s, 2.0f * s * c);
}

FUNCTION float cos_of(float2 turn) { return turn.x; }
FUNCTION float sin_of(float2 turn) { return turn.y; }

END_PORTABLE

#endif
