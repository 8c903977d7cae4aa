// The profile, cut to a slab by a joint that rounds the rims. It goes on the tape like any other tree, of shapes that
// ignore z, so that its parts are pruned one by one.

#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const double depth = node["depth"].number();
  const double scale = context.transform.value_scale;
  const double radius = std::max(std::min(node["round"].number(), depth / 2) * scale + context.offset, 0.0);
  encoder.geometry.features.corners = true;
  const auto profile = [&](Context flat, const Joint& first) {
    flat.half_depth = depth / 2 + (std::max(flat.offset, 0.0) + flat.reach.value()) / scale;
    flat.reach.widen(radius);
    return encoder.write(node["profile"].table(), flat, first);
  };
  const auto slab = [&](Context turned, const Joint& cutting) {
    turned.transform = turned.transform * rotation({90, 0, 0});
    return write_part(encoder, Family::Profile, "rectangle", {{"size", List{limits::magnitude, depth}}}, node.place,
                      turned, cutting);
  };
  return cut(encoder, profile, {device::WORD_INTERSECT | device::WORD_CORNER, radius}, slab, context, joint,
             node.place);
}

}  // namespace

std::vector<Type> extrude_types() {
  using namespace form;
  return {{.name = "extrude",
           .help = "A 2D profile, drawn in XY, made thick along Z.",
           .keys = {required("profile", object(Family::Profile), "The outline."),
                    {"depth", positive(), 1, "It spans ±depth/2."},
                    {"round", number(0), 0, "The radius of the front and back rims."}},
           .encode = encode}};
}

}  // namespace isomarch
