#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  std::vector<Transform> copies(1);
  for (const char axis : node["axes"].text()) {
    Vec3 flip(1);
    flip[axis - 'x'] = -1;
    for (size_t i = 0, count = copies.size(); i < count; ++i) copies.push_back(scaling(flip) * copies[i]);
  }
  return write_copies(encoder, node, copies, context, joint);
}

Form axes_form(Family family) {
  const bool flat = family == Family::Profile;
  Form axes =
      flat ? form::text({"x", "y", "xy", "yx"})
           : form::text({"x", "y", "z", "xy", "xz", "yz", "xyz", "yx", "zx", "zy", "xzy", "yxz", "yzx", "zxy", "zyx"});
  axes.label = flat ? R"("x", "y" or "xy")" : R"(one or more of "x", "y" and "z", such as "xz")";
  return axes;
}

}  // namespace

std::vector<Type> mirror_types() {
  return for_solids_and_profiles([](Family family) {
    return Type{.name = "mirror",
                .help = "The children and their mirror images.",
                .keys = {children_key(family),
                         {"axes", axes_form(family), "x", "The axes that are reversed; each doubles the copies."}},
                .copies = [](const Table& node) { return std::exp2(node["axes"].text().size()); },
                .encode = encode,
                .only_unites = true};
  });
}

}  // namespace isomarch
