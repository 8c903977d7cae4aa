// An offset costs the device nothing: it is added to the rounding of each shape below.

#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  Context inner = context;
  inner.offset += node["distance"].number() * context.transform.value_scale;
  return write_children(encoder, node, inner, joint);
}

}  // namespace

std::vector<Type> offset_types() {
  return for_solids_and_profiles([](Family family) {
    return Type{.name = "offset",
                .help = "Grows its children.",
                .keys = {children_key(family), {"distance", form::number(), 0.1, "How far; a negative one shrinks."}},
                .encode = encode};
  });
}

}  // namespace isomarch
