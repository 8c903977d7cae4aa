// The region follows the children as a group of its own, which marching skips.

#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  if (node.find("material") == nullptr) throw SceneError(node.place, "paint needs a \"material\"");
  const double fade = node["smooth"].number() * context.transform.value_scale;
  Context region{.transform = context.transform,
                 .material = encoder.materials.write(node, context.transform, context.warps)};
  region.named = context.named;
  region.reach.widen(fade);
  region.warps = context.warps;
  region.in_cutter = region.in_region = true;
  TapeWriter& tape = encoder.tape;
  return tape.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    const Extent extent = write_children(encoder, node, inner, first);
    if (extent.reach.empty()) return extent;
    const size_t start = tape.size();
    region.groups = inner.groups;
    tape.append(device::KIND_OPEN, region, {}, nullptr, node.place);
    tape.enclose(region, device::KIND_PAINT, {0, fade}, node.place, [&](Context within, const Joint& own) {
      within.material = {};
      return encoder.write(node["region"].table(), within, own);
    });
    tape.clip(start, extent.reach);
    return extent;
  });
}

}  // namespace

std::vector<Type> paint_types() {
  using namespace form;
  return {{.name = "paint",
           .help = "Gives its `material` to the part of its children that lies inside a region.",
           .keys = {children_key(),
                    required("region", object(Family::Node), "Where the paint goes."),
                    {"smooth", number(0), 0, "The width over which it fades."}},
           .encode = encode,
           .passes_material_on = false}};
}

}  // namespace isomarch
