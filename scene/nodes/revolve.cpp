// What lies left of the axis is swept too, by a second warp.

#include "scene/encode/warp.hpp"
#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Box revolved(const Box& box) {
  if (box.empty() || box.high.x < 0) return {};
  return {{-box.high.x, box.low.y, -box.high.x}, {box.high.x, box.high.y, box.high.x}};
}

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const Body profile = std::bind_front(&Encoder::write, &encoder, std::cref(node["profile"].table()));
  return encoder.tape.group(context, joint, node.place, [&](Context inner, const Joint& first) {
    inner.half_depth = 0;
    inner.revolved = true;
    bool crosses_axis = false;
    const auto describe = [&](const Extent& own) {
      crosses_axis = own.framed.low.x < -1e-9 * own.framed.size().x;
      return Warp{.first_row = {device::WARP_REVOLVE, 0, 0, 0}, .move = revolved};
    };
    const auto write_side = [&](double side) {
      return write_warp(encoder, {turn_to_axis(node)}, scaling({side, 1, 1}), profile, describe, inner, first,
                        node.place);
    };
    Extent extent = write_side(1);
    if (crosses_axis) extent.include(write_side(-1));
    return extent;
  });
}

}  // namespace

std::vector<Type> revolve_types() {
  return {{.name = "revolve",
           .help = "A 2D profile, drawn in XY, turned about Y.",
           .keys = {required("profile", form::object(Family::Profile), "The outline; x is the distance from the axis."),
                    axis_key()},
           .encode = encode}};
}

}  // namespace isomarch
