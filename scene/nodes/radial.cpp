#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const Vec3 axis = node.type->family == Family::Profile ? Vec3(0, 0, 1) : turn_to_axis(node)[1];
  const int count = node["count"].integer();
  std::vector<Transform> copies(count);
  for (int i = 0; i < count; ++i) copies[i] = rotation(axis * (360.0 * i / count));
  return write_copies(encoder, node, copies, context, joint);
}

}  // namespace

std::vector<Type> radial_types() {
  return for_solids_and_profiles([](Family family) {
    Type type{
        .name = "radial",
        .help = family == Family::Profile ? "Copies turned about Z." : "Copies turned about Y.",
        .keys = {children_key(family), {"count", form::integer(1, limits::shapes), 6, "Copies in the full circle."}},
        .copies = [](const Table& node) { return node["count"].number(); },
        .encode = encode,
        .only_unites = true};
    if (family == Family::Node) type.keys.push_back(axis_key());
    return type;
  });
}

}  // namespace isomarch
