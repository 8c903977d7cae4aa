// |d| - h is max(d - h, -(d + h)): the children grown, less the children shrunk. Each side is then pruned by itself.

#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  Context grown = context;
  grown.offset += node["thickness"].number() / 2 * context.transform.value_scale;  // A cutter has it reversed.
  const Body children = children_of(encoder, node);
  return cut(encoder, children, {}, children, grown, joint, node.place);
}

}  // namespace

std::vector<Type> shell_types() {
  return for_solids_and_profiles([](Family family) {
    return Type{.name = "shell",
                .help = "A wall centred on the surface of its children.",
                .keys = {children_key(family), {"thickness", form::positive(), 0.05, "Of the wall."}},
                .copies = [](const Table&) { return 2.0; },
                .encode = encode};
  });
}

}  // namespace isomarch
