#include "scene/math/transform.hpp"

#include <cmath>

namespace isomarch {
namespace {

/// Exact at quarter turns, so that faces which were flush stay so and endless boxes stay one-sided.
Vec2 cos_sin(double degrees) {
  const double angle = glm::radians(std::fmod(degrees, 360));
  const Vec2 turn(std::cos(angle), std::sin(angle));
  return std::fmod(degrees, 90) == 0 ? glm::round(turn) : turn;
}

/// One-sided Jacobi rotations make the columns orthogonal; their lengths are then the singular values.
double smallest_singular_value(Mat3 m) {
  for (int sweep = 0; sweep < 30; ++sweep) {
    Vec3& a = m[sweep % 3];
    Vec3& b = m[(sweep + 1) % 3];
    const double shear = dot(a, b);
    if (shear * shear <= 1e-14 * dot(a, a) * dot(b, b)) continue;
    // The smaller turn. The other swaps the columns, after which one pair of them may never meet.
    const double angle = std::atan(2 * shear / (dot(a, a) - dot(b, b))) / 2;
    const Vec3 turned = std::cos(angle) * a + std::sin(angle) * b;
    b = std::cos(angle) * b - std::sin(angle) * a;
    a = turned;
  }
  return smallest({length(m[0]), length(m[1]), length(m[2])});
}

}  // namespace

Box Transform::operator()(const Box& box) const {
  if (box.empty()) return {};
  Box image{shift, shift};
  for (int column = 0; column < 3; ++column) {
    for (int row = 0; row < 3; ++row) {
      const double factor = linear[column][row];
      if (factor == 0) continue;  // Zero times an endless side is no number.
      image.low[row] += factor * (factor > 0 ? box.low : box.high)[column];
      image.high[row] += factor * (factor > 0 ? box.high : box.low)[column];
    }
  }
  return image;
}

Vec3 Transform::ball_extents() const {
  const Mat3 rows = transpose(linear);
  return {length(rows[0]), length(rows[1]), length(rows[2])};
}

Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer.linear * inner.linear, outer(inner.shift), outer.value_scale * inner.value_scale};
}

Transform inverse(const Transform& transform) {
  const Mat3 linear = glm::inverse(transform.linear);
  return affine(linear, -(linear * transform.shift));
}

Transform translation(const Vec3& shift) { return {.shift = shift}; }

Transform scaling(const Vec3& factors) {
  return {.linear = Mat3(factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z), .value_scale = smallest(abs(factors))};
}

Transform rotation(const Vec3& degrees) {
  const Vec2 x = cos_sin(degrees.x);
  const Vec2 y = cos_sin(degrees.y);
  const Vec2 z = cos_sin(degrees.z);
  return {.linear = Mat3(z[0], z[1], 0, -z[1], z[0], 0, 0, 0, 1) * Mat3(y[0], 0, -y[1], 0, 1, 0, y[1], 0, y[0]) *
                    Mat3(1, 0, 0, 0, x[0], x[1], 0, -x[1], x[0])};
}

Transform affine(const Mat3& linear, const Vec3& shift) { return {linear, shift, smallest_singular_value(linear)}; }

Vec3 nearest_repeat(const Transform& frame, const Vec3& period, const Vec3& point) {
  const Vec3 repeats = round(inverse(frame.linear) * (point - frame.shift) / period);
  return mix(Vec3(0), repeats * period, lessThan(abs(repeats), Vec3(infinity)));
}

}  // namespace isomarch
