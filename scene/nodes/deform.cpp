#include "scene/encode/warp.hpp"
#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const unsigned row =
      encoder.functions.write_shader(node, Role::Deform, [&] { return zoom_of(encoder, node, context); });
  const auto describe = [&](const Extent&) {
    // Any part of the children may show anywhere.
    return Warp{.first_row = device::make_deform(row, static_cast<float>(context.transform.value_scale)),
                .move = [](const Box& box) { return box.empty() ? box : Box::everything(); }};
  };
  const auto deformed = [&](const Context& inner, const Joint& first) {
    return write_warp(encoder, {}, {}, children_of(encoder, node), describe, inner, first, node.place);
  };
  const auto box = [&](const Context& inner, const Joint& cutting) {
    return write_part(encoder, Family::Node, "box", {{"size", node["size"]}}, node.place, inner, cutting);
  };
  return cut(encoder, deformed, {device::WORD_INTERSECT}, box, context, joint, node.place);
}

}  // namespace

std::vector<Type> deform_types() {
  std::vector<Key> keys = shader_keys("deform", {box_size_key()});
  keys.insert(keys.begin(), children_key());
  return {{.name = "deform",
           .help = "Shows at each point p what the children have at `deform(p)`, a function in GLSL.",
           .keys = std::move(keys),
           .check = check_shader,
           .encode = encode}};
}

}  // namespace isomarch
