#include "scene/encode/warp.hpp"

#include <fmt/core.h>

namespace isomarch {

using namespace device;

Extent write_warp(Encoder& encoder, const Transform& before, const Transform& after, const Body& body,
                  const std::function<Warp(const Extent&)>& describe, const Context& context, const Joint& joint,
                  const Place& place) {
  if (context.warps == WARP_DEPTH) {
    throw SceneError(
        place, fmt::format("twists, bends, tiles, revolves and deforms nest deeper than the limit of {}", +WARP_DEPTH));
  }
  TapeWriter& tape = encoder.tape;
  const size_t start = tape.size();
  const Transform transform = context.transform * before;
  tape.append(KIND_OPEN, context, {}, &transform, place).flags |= WORD_WARP;
  unsigned row = encoder.records.append_blank(1 + std::tuple_size_v<decltype(Warp::vectors)>);

  const double scale = transform.value_scale;
  Context inner = context;
  inner.transform = scaling(Vec3(scale)) * after;
  ++inner.warps;
  const Extent own = tape.enclose(inner, KIND_CLOSE, joint, place, body);
  if (tape.size() == start) return {};

  const Warp warp = describe(own);
  encoder.records.set(row, warp.first_row);
  for (const Vec3& vector : warp.vectors) encoder.records.set_point(++row, vector);
  encoder.geometry.features.warps |= 1U << warp_type(warp.first_row);
  tape[start].radius = static_cast<float>(warp.radius);

  const Transform outwards = transform * scaling(Vec3(1 / scale));
  const auto outer_box = [&](const Box& box) { return outwards(warp.move(box)); };
  tape.map_boxes(start, outer_box);
  tape.clip(start, outer_box(own.reach));
  const Box framed = outer_box(own.framed);
  return {outer_box(own.reach), outer_box(own.solid), framed.finite() ? framed : Box{}};
}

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

}  // namespace isomarch
