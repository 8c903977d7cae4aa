#include "scene/encode/warp_bounds.hpp"

#include <cmath>

namespace isomarch {
namespace {

/// The bounds of (r cos a, r sin a, 0) over ranges of r and a.
Box sector(const Vec2& radii, const Vec2& angles) {
  if (std::isinf(radii[1]) || !(angles[1] - angles[0] < 2 * pi)) return Box::centred({radii[1], radii[1], 0});
  Box bounds;
  const auto include = [&](double angle) {
    for (const double radius : {radii[0], radii[1]}) {
      const Vec3 point = radius * Vec3(std::cos(angle), std::sin(angle), 0);
      bounds = hull(bounds, {point, point});
    }
  };
  include(angles[1]);
  include(angles[0]);
  for (int quarter = 1; quarter <= 4; ++quarter) {
    include(std::min((std::floor(angles[0] / (pi / 2)) + quarter) * pi / 2, angles[1]));
  }
  return bounds;
}

}  // namespace

Box twisted(const Box& box, double rate) {
  if (box.empty() || rate == 0) return box;
  // A turn about +Y takes Z towards X.
  const Vec2 low(box.low.z, box.low.x);
  const Vec2 high(box.high.z, box.high.x);
  const Vec2 radii(length(clamp(Vec2(0), low, high)), length(max(abs(low), abs(high))));
  Vec2 angles(-pi, pi);
  if (radii[0] > 0 && radii[1] < infinity) {
    const double middle = std::atan2(low.y + high.y, low.x + high.x);
    angles = Vec2(middle);
    for (const Vec2& corner : {low, high, Vec2(low.x, high.y), Vec2(high.x, low.y)}) {
      const double angle = middle + std::remainder(std::atan2(corner.y, corner.x) - middle, 2 * pi);
      angles = {std::min(angles[0], angle), std::max(angles[1], angle)};
    }
  }
  angles += rate * (rate > 0 ? Vec2(box.low.y, box.high.y) : Vec2(box.high.y, box.low.y));
  const Box swept = sector(radii, angles);
  return {{swept.low.y, box.low.y, swept.low.x}, {swept.high.y, box.high.y, swept.high.x}};
}

Box bent(const Box& box, double radius, int turn) {
  const Box sheet{{(2 * turn - 1) * pi * radius, -infinity, -infinity},
                  {(2 * turn + 1) * pi * radius, radius, infinity}};
  const Box part = overlap(box, sheet);
  if (part.empty()) return {};
  const Box swept = sector({radius - part.high.y, radius - part.low.y}, Vec2(part.low.x, part.high.x) / radius);
  return {{swept.low.y, radius - swept.high.x, part.low.z}, {swept.high.y, radius - swept.low.x, part.high.z}};
}

Box revolved(const Box& box) {
  if (box.empty() || box.high.x < 0) return {};
  return {{-box.high.x, box.low.y, -box.high.x}, {box.high.x, box.high.y, box.high.x}};
}

Box tiled(const Box& box, const Vec3& spacing) {
  return box.grown(glm::mix(Vec3(0), Vec3(infinity), glm::greaterThan(spacing, Vec3(0))));
}

}  // namespace isomarch
