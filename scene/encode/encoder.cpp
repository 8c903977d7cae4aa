#include "scene/encode/encoder.hpp"

#include "scene/document/placement.hpp"
#include "scene/encode/operands.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// Drops the emitters of shapes that were taken off the tape again, and places the others.
void place_emitters(const Instructions& instructions, Geometry& geometry) {
  std::vector<Emitter> placed;
  auto emitter = geometry.emitters.begin();
  for (const Instruction& instruction : instructions) {
    if (!instruction.is_shape()) continue;
    while (emitter != geometry.emitters.end() && emitter->row < instruction.row) ++emitter;
    if (emitter == geometry.emitters.end()) break;
    if (emitter->row != instruction.row || !instruction.box.finite()) continue;
    const Vec3 size = instruction.box.size();
    Emitter& kept = placed.emplace_back(*emitter);
    const bool is_ball = kept.radius > 0 && kept.radius < length(size) / 2;
    kept.centre = (is_ball ? instruction.centre : instruction.box.centre()) - geometry.anchor;
    if (!is_ball) kept.radius = length(size) / 2;
    kept.area = is_ball ? pi * kept.radius * kept.radius : (size.x * size.y + size.y * size.z + size.z * size.x) / 2;
  }
  geometry.emitters = std::move(placed);
}

}  // namespace

Encoder::Encoder(const Table& document, Precision needed, const Inputs& inputs)
    : precision(std::move(needed)),
      up(scene_upright(document)[1]),
      functions(document, inputs, records, geometry),
      materials(document, geometry, records, functions) {
  geometry.anchor = precision.anchor;
  // Growing by steps would copy, and touch twice the memory, in a scene of a million shapes.
  const auto leaves = static_cast<size_t>(document.leaves);
  geometry.origins.reserve(leaves);
  records.reserve(5 * leaves);
  tape.reserve(leaves);
  const Context root{.transform = {},
                     .material = materials.fallback(),
                     .reach = precision.band > 0 ? Reach(precision.band) : Reach(),
                     .stands_apart = precision.band == 0};
  const Extent extent = unite(*this, document["objects"].items(), root, Joint::hard_union(root, true), document.place);
  geometry.bounds = extent.framed;
  geometry.endless = !extent.solid.empty() && !extent.solid.finite();
}

Geometry Encoder::finish() && {
  assemble(tape.finish(), focus_, records, geometry);
  place_emitters(tape.finish(), geometry);
  return std::move(geometry);
}

Box Encoder::measure_children(const Table& node) {
  if (const auto known = measured_.find(&node); known != measured_.end()) return known->second;
  const size_t start = tape.size();
  const Context own{.transform = {}, .material = materials.fallback()};
  const Box box = write_children(*this, node, own, Joint::hard_union(own, true)).solid;
  tape.drop_from(start);
  return measured_[&node] = box;
}

Extent Encoder::write(const Table& node, const Context& parent, const Joint& joint) {
  if (++nodes_visited_ > limits::nodes) {
    throw SceneError(node.place,
                     fmt::format("with its copies, the scene passes the limit of {:.0f} nodes", limits::nodes));
  }
  const Type& type = *node.type;
  Context context = parent;
  context.transform = parent.transform * placement(node);
  if (context.stands_apart && type.shape == nullptr && type.find("children") != nullptr)
    context.stands_apart = type.only_unites && node.find("smooth") == nullptr && node.find("chamfer") == nullptr;
  if (node.find("name") != nullptr) context.named = &node;
  if (type.passes_material_on && node.find("material") != nullptr)
    context.material = materials.write(node, context.transform, context.warps);

  const size_t first_origin = geometry.origins.size();
  const Extent extent = type.encode(*this, node, context, joint);
  // Users know a node without children as one shape, however many it is made of.
  if (type.shape == nullptr && type.find("children") == nullptr) {
    for (size_t i = first_origin; i < geometry.origins.size(); ++i) geometry.origins[i].shape = &node;
  }
  return extent;
}

}  // namespace isomarch
