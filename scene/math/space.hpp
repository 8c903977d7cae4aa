#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <limits>
#include <numbers>
#include <vector>

namespace isomarch {

// The host works in doubles, and rounds to floats only after it has moved the scene to its anchor.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

/// Numbers as the device takes them, and the same before they are rounded.
using Rows = std::vector<glm::vec4>;
using DoubleRows = std::vector<glm::dvec4>;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double pi = std::numbers::pi;

inline double largest(const Vec3& v) { return std::max({v.x, v.y, v.z}); }
inline double smallest(const Vec3& v) { return std::min({v.x, v.y, v.z}); }
/// The largest magnitude that is not infinite.
inline double largest_finite(const Vec3& v) { return largest(glm::mix(abs(v), Vec3(0), glm::isinf(v))); }

/// An axis-aligned box, empty by default. Any side may lie at infinity.
struct Box {
  Vec3 low{infinity};
  Vec3 high{-infinity};

  static Box centred(const Vec3& half) { return {-half, half}; }
  static Box everything() { return centred(Vec3(infinity)); }

  bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  bool finite() const { return !empty() && largest(size()) < infinity; }
  Vec3 size() const { return high - low; }
  Vec3 centre() const { return (low + high) / 2.0; }
  Box grown(const Vec3& margin) const { return empty() ? Box{} : Box{low - margin, high + margin}; }
  Box grown(double margin) const { return grown(Vec3(margin)); }
};

inline Box hull(const Box& a, const Box& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }

inline bool contains(const Box& outer, const Box& inner) {
  return all(lessThanEqual(outer.low, inner.low)) && all(lessThanEqual(inner.high, outer.high));
}

inline double distance(const Box& box, const Vec3& point) {
  return length(max(max(box.low - point, point - box.high), 0.0));
}

inline Box overlap(const Box& a, const Box& b) {
  const Box both{glm::max(a.low, b.low), glm::min(a.high, b.high)};
  return both.empty() ? Box{} : both;
}

}  // namespace isomarch
