// The encoder's `extrude` and `revolve`. A profile goes on the tape like any other tree, of shapes that ignore z, so
// that its parts are pruned one by one.

#include "kernels/layout.h"
#include "scene/encode/encoder.hpp"
#include "scene/encode/warp_bounds.hpp"

namespace isomarch {

using namespace device;

/// The profile, cut to a slab by a joint that rounds the rims.
Extent Encoder::extrude(const Table& node, const Context& context, const Joint& joint) {
  const double depth = node["depth"].number();
  const double scale = context.frame.value_scale;
  const double radius = std::max(std::min(node["round"].number(), depth / 2) * scale + context.offset, 0.0);
  geometry_.features.corners = true;
  return tape_.group(context, joint, node.place, [&](const Context& outer, const Joint& first) {
    const size_t start = tape_.size();
    Context flat = outer;
    flat.half_depth = depth / 2 + (std::max(outer.offset, 0.0) + outer.reach.value()) / scale;
    flat.reach.widen(radius);
    Extent extent = this->node(node["profile"].table(), flat, first);

    Table slab({{"size", List{limits::magnitude, depth}}}, node.place);
    slab.type = find_type(Family::Profile, "rectangle");
    Context turned = outer;
    turned.frame = outer.frame * rotation({90, 0, 0});
    cut(extent, start, turned, {WORD_INTERSECT | WORD_CORNER, radius},
        [&](const Context& within, const Joint& cutting) { return shape(slab, within, cutting); });
    return extent;
  });
}

/// What lies left of the axis is swept too, by a second warp.
Extent Encoder::revolve(const Table& node, const Context& context, const Joint& joint) {
  return tape_.group(context, joint, node.place, [&](Context inner, const Joint& first) {
    inner.half_depth = 0;
    inner.revolved = true;
    bool crosses_axis = false;
    const auto write_side = [&](double side) {
      return warp(node, inner, first, {turn_to_axis(node)}, scaling({side, 1, 1}),
                  [&](glm::vec4* rows, const Extent& own) {
                    rows[0] = {WARP_REVOLVE, 0, 0, 0};
                    crosses_axis = own.framed.low.x < -1e-9 * own.framed.size().x;
                    return revolved;
                  });
    };
    Extent extent = write_side(1);
    if (crosses_axis) extent.include(write_side(-1));
    return extent;
  });
}

}  // namespace isomarch
