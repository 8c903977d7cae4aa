// Children longer than the circle wind round it, so each turn that they reach is a warp of its own.

#include "scene/encode/warp.hpp"
#include "scene/nodes/node.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// For the part of the box that lies on turn `turn` of the circle, whose `radius` is positive.
Box bent(const Box& box, double radius, int turn) {
  const Box sheet{{(2 * turn - 1) * pi * radius, -infinity, -infinity},
                  {(2 * turn + 1) * pi * radius, radius, infinity}};
  const Box part = overlap(box, sheet);
  if (part.empty()) return {};
  const Box swept = sector({radius - part.high.y, radius - part.low.y}, Vec2(part.low.x, part.high.x) / radius);
  return {{swept.low.y, radius - swept.high.x, part.low.z}, {swept.high.y, radius - swept.low.x, part.high.z}};
}

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const double radius = std::abs(node["radius"].number()) * context.transform.value_scale;
  const Transform flip = scaling({1, node["radius"].number() < 0 ? -1 : 1, 1});
  return encoder.tape.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    Vec2 turns(0);
    const auto write_turn = [&](int turn) {
      const auto describe = [&](const Extent& own) {
        const Box& box = own.reach.size().x < infinity ? own.reach : own.framed;  // What is endless goes round once.
        if (!box.empty()) turns = glm::round(Vec2(box.low.x, box.high.x) / (2 * pi * radius));
        return Warp{
            .first_row = device::make_bend(static_cast<float>(radius), static_cast<float>(2 * pi * radius * turn)),
            .move = [radius, turn](const Box& part) { return bent(part, radius, turn); },
            .radius = radius};
      };
      return write_warp(encoder, flip, flip, children_of(encoder, node), describe, inner, first, node.place);
    };
    Extent extent = write_turn(0);
    if (std::max(-turns[0], turns[1]) > limits::bend_turns) {
      throw SceneError(node.place,
                       fmt::format("the children wind round more than the limit of {} times", limits::bend_turns));
    }
    for (int turn = static_cast<int>(turns[0]); turn <= turns[1]; ++turn) {
      if (turn != 0) extent.include(write_turn(turn));
    }
    return extent;
  });
}

Complaint check(const Table& node) {
  return node["radius"].number() == 0 ? Complaint{"radius", "must not be zero"} : Complaint{};
}

}  // namespace

std::vector<Type> bend_types() {
  return {{.name = "bend",
           .help = "Wraps the X axis on a circle about (0, radius, 0).",
           .keys = {children_key(), {"radius", form::number(), 1, "Of the circle; a negative one bends down."}},
           .check = check,
           .encode = encode}};
}

}  // namespace isomarch
