#include "scene/encode/warp.hpp"
#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

/// `rate` is in radians.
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

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const double rate = glm::radians(node["rate"].number()) / context.transform.value_scale;
  const Mat3 turn = turn_to_axis(node);
  const auto describe = [rate](const Extent&) {
    return Warp{.first_row = device::make_twist(static_cast<float>(rate)),
                .move = [rate](const Box& box) { return twisted(box, rate); }};
  };
  return write_warp(encoder, {turn}, {transpose(turn)}, children_of(encoder, node), describe, context, joint,
                    node.place);
}

}  // namespace

std::vector<Type> twist_types() {
  return {{.name = "twist",
           .help = "Turns each slice about Y.",
           .keys = {children_key(), {"rate", form::number(), 90, "Degrees for each unit of height."}, axis_key()},
           .encode = encode}};
}

}  // namespace isomarch
