#include "scene/encode/encoder.hpp"

#include "kernels/layout.h"
#include "kernels/probe.h"
#include "scene/deep_stack.hpp"
#include "scene/tube.hpp"

#include <fmt/core.h>

namespace isomarch {

using namespace device;

namespace {

/// The operand that is best evaluated first, since only that one is never stacked.
size_t deepest(std::span<const Value> nodes) {
  const auto height = [](const Value& node) { return node.table().height; };
  constexpr int worth_reordering = 4;  // The order gives shapes their numbers, so it is not changed lightly.
  const auto found = std::ranges::max_element(nodes, {}, height);
  return height(*found) >= height(nodes[0]) + worth_reordering ? found - nodes.begin() : 0;
}

/// Visits 0 … count - 1, with `first` brought to the front.
size_t in_turn(size_t turn, size_t first) { return turn == 0 ? first : turn <= first ? turn - 1 : turn; }

/// The longest side that is not endless.
double finite_size(const Box& box) { return box.empty() ? 0 : largest_finite(box.size()); }

/// Drops the emitters of shapes that were taken off the tape again, and places the others.
void place_emitters(const std::vector<Instruction>& instructions, Geometry& geometry) {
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

Encoder::Encoder(const Table& document) : document_(document), materials_(document, geometry_), tape_(geometry_) {}

Geometry Encoder::encode() && {
  // Growing by steps would copy, and touch twice the memory, in a scene of a million shapes.
  const auto leaves = static_cast<size_t>(document_.leaves);
  geometry_.origins.reserve(leaves);
  geometry_.records.reserve(5 * leaves);
  tape_.reserve(leaves);
  const Context root{.frame = {}, .material = materials_.fallback()};
  const Extent extent = unite(document_["objects"].items(), root, Joint::hard_union(root, true), document_.place);
  geometry_.bounds = extent.framed;
  geometry_.endless = !extent.solid.empty() && !extent.solid.finite();
  const std::vector<Instruction>& instructions = tape_.finish();
  assemble(instructions, focus_, geometry_);
  materials_.move_to_anchor();
  place_emitters(instructions, geometry_);
  return std::move(geometry_);
}

Extent Encoder::node(const Table& node, const Context& parent, const Joint& joint) {
  if (++nodes_visited_ > limits::nodes) {
    throw SceneError(node.place,
                     fmt::format("with its copies, the scene passes the limit of {:.0f} nodes", limits::nodes));
  }
  const std::string_view type = node.type->name;
  Context context = parent;
  context.frame = parent.frame * placement(node);
  if (node.find("name") != nullptr) context.named = &node;
  if (node.find("material") != nullptr && type != "paint") {
    context.material = materials_.write(node, context.frame, context.warps);
  }
  if (node.type->shape != nullptr) return shape(node, context, joint);
  if (type == "union" || type == "intersection" || type == "difference") return combination(node, context, joint);
  if (node.type->find("children") != nullptr) return modifier(node, context, joint);

  // These are made of several shapes, which users know as one.
  const size_t first_origin = geometry_.origins.size();
  const Extent extent = type == "formula"   ? formula(node, context, joint)
                        : type == "extrude" ? extrude(node, context, joint)
                        : type == "revolve" ? revolve(node, context, joint)
                                            : unite(tube_capsules(node), context, joint, node.place);
  for (size_t i = first_origin; i < geometry_.origins.size(); ++i) geometry_.origins[i].shape = &node;
  return extent;
}

Extent Encoder::shape(const Table& node, const Context& context, const Joint& joint) {
  const Shape& shape = *node.type->shape;
  thread_local Rows parameters;  // They follow the matrix, which depends on what packing finds.
  parameters.clear();
  Packer pack{
      .rows = parameters, .scale = context.frame.value_scale, .to_axis = context.revolved ? &context.frame : nullptr};
  shape.pack(node, pack);

  Transform frame = context.frame;
  frame.shift = frame(pack.origin);
  const bool is_ball = pack.isotropic && largest(frame.ball_extents()) <= pack.scale * (1 + 1e-9);
  if (is_ball) frame.linear = Mat3(pack.scale);
  // Without z, a ray that runs along an outline is known to keep its distance.
  const bool flat = node.type->family == Family::Profile && shape.field != FIELD_CONVEX && !context.revolved;
  Instruction& instruction = tape_.append(shape.kind, context, joint, &frame, node.place, flat);
  if (shape.field == FIELD_CONVEX) instruction.flags &= ~uint{WORD_IRREGULAR};
  instruction.plain = shape.field == FIELD_CONVEX && context.warps == 0 && context.displacement == 0;
  geometry_.records.insert(geometry_.records.end(), parameters.begin(), parameters.end());
  const Extent extent = finish_shape(node, context, pack, frame);
  if (is_ball && context.warps == 0 && !geometry_.emitters.empty() &&
      geometry_.emitters.back().row == instruction.row) {
    geometry_.emitters.back().radius = finite_size(extent.reach) / 2;
  }
  return extent;
}

Extent Encoder::finish_shape(const Table& node, const Context& context, const Packer& pack, const Transform& frame) {
  Instruction& instruction = tape_[tape_.size() - 1];
  const double rounding = pack.rounding * pack.scale + context.offset;
  geometry_.records[instruction.row].w = static_cast<float>(rounding);
  const Box core = frame(pack.core);
  const auto bounds = [&](double level) {
    const double growth = std::max(rounding + level, 0.0) / pack.scale;
    return node.type->family == Family::Profile ? frame(pack.core.grown({growth, growth, context.half_depth}))
                                                : core.grown(frame.ball_extents() * growth);
  };
  instruction.box = bounds(context.reach());
  instruction.glass = context.material.glass && !context.in_cutter ? context.material.row : 0;

  geometry_.origins.push_back({instruction.row, &node, context.named, context.material.given});
  if (!context.in_cutter) {
    const Vec3 radiance = materials_.emission(context.material);
    if (largest(radiance) > 0) geometry_.emitters.push_back({.row = instruction.row, .radiance = radiance});
  }
  const Box solid = bounds(0);
  return {instruction.box, solid, solid.finite() ? solid : Box{}};
}

Extent Encoder::formula(const Table& node, const Context& context, const Joint& joint) {
  const unsigned expression = materials_.write_formula(node);
  return tape_.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    const size_t start = tape_.size();
    const double scale = inner.frame.value_scale;
    tape_.append(KIND_FORMULA, inner, first, &inner.frame, node.place);
    geometry_.records.emplace_back(row_as_float(expression), 1 / scale, scale, 0);
    Extent extent =
        finish_shape(node, inner, {.rows = geometry_.records, .scale = scale, .core = Box::everything()}, inner.frame);

    Table box({{"size", node["size"]}}, node.place);
    box.type = find_type(Family::Node, "box");
    cut(extent, start, inner, {WORD_INTERSECT},
        [&](const Context& cutter, const Joint& cutting) { return shape(box, cutter, cutting); });
    return extent;
  });
}

Extent Encoder::children(const Table& node, const Context& context, const Joint& joint) {
  return unite(node["children"].items(), context, joint, node.place);
}

Extent Encoder::unite(Nodes nodes, const Context& context, const Joint& joint, const Place& place,
                      std::span<const Transform> copies) {
  if (nodes.empty()) return {};
  if (nodes.size() == 1 && copies.empty()) return node(nodes[0].table(), context, joint);
  const auto body = [&](const Context& inner, const Joint& given) {
    const size_t start = tape_.size();
    const size_t first = deepest(nodes);
    Extent extent;
    Context copy = inner;
    for (size_t i = 0; i < std::max<size_t>(copies.size(), 1); ++i) {
      if (!copies.empty()) copy.frame = inner.frame * copies[i];
      for (size_t turn = 0; turn < nodes.size(); ++turn) {
        const Joint next = Joint::hard_union(inner, given.first && tape_.size() == start);
        extent.include(node(nodes[in_turn(turn, first)].table(), copy, next));
      }
    }
    return extent;
  };
  return joint.is_hard_union() ? body(context, joint) : tape_.group(context, joint, place, body);
}

Extent Encoder::combination(const Table& table, const Context& context, const Joint& joint) {
  const Nodes operands = table["children"].items();
  const bool is_union = table.type->name == "union";
  const bool chamfer = table["chamfer"].number() > 0;
  const double k = table[chamfer ? "chamfer" : "smooth"].number() * context.frame.value_scale;
  geometry_.features.chamfer |= table.find("chamfer") != nullptr;
  if (operands.size() < 2 || (is_union && k == 0)) return children(table, context, joint);

  return tape_.group(context, joint, table.place, [&](const Context& outer, const Joint& first) {
    Context inner = outer;
    inner.blend_sum += k * static_cast<double>(operands.size() - 1);
    inner.blend_cap = std::max(inner.blend_cap, k * (chamfer ? 8 : 3));  // A chamfer's influence only halves each time.
    const unsigned profile = chamfer ? WORD_CHAMFER : 0;
    const size_t start = tape_.size();
    const size_t lead = is_union ? deepest(operands.first(2)) : 0;  // Only the first joint is symmetric.
    Extent extent = node(operands[lead].table(), inner, first);
    for (size_t turn = 1; turn < operands.size(); ++turn) {
      const Table& operand = operands[in_turn(turn, lead)].table();
      if (is_union) {
        extent.include(node(operand, inner, tape_.size() == start ? first : Joint{first.flags | profile, k}));
        continue;
      }
      Context cutter = inner;
      cutter.material = {};
      const unsigned kind = table.type->name == "intersection" ? WORD_INTERSECT : k == 0 ? WORD_SEAM : 0;
      cut(extent, start, cutter, {kind | profile, k},
          [&](const Context& within, const Joint& cutting) { return node(operand, within, cutting); });
    }
    if (is_union) extent.solid = overlap(extent.solid.grown(k), extent.reach);  // Joints swell it by less than k.
    return extent;
  });
}

void Encoder::cut(Extent& part, size_t start, const Context& context, Joint joint, const TapeWriter::Body& cutter) {
  if (tape_.size() == start) return;
  const bool intersects = (joint.flags & WORD_INTERSECT) != 0;
  joint.flags |= WORD_CUT | (context.negated ? 0 : WORD_MAX);
  Context within = context;
  within.in_cutter = true;
  if (!intersects) {
    within.negated = !context.negated;
    within.offset = -context.offset;
  }
  const size_t cutter_start = tape_.size();
  const Extent extent = cutter(within, joint);
  if (intersects) {
    const Box solid = overlap(part.solid, extent.solid);
    part = {overlap(part.reach, extent.reach), solid, solid.finite() || solid.empty() ? solid : part.framed};
    if (tape_.size() == cutter_start) tape_.drop_from(start);
  } else if ((joint.flags & WORD_SEAM) != 0 && tape_.size() > cutter_start) {
    tape_[tape_.size() - 1].blend = static_cast<float>(std::max(finite_size(part.solid), finite_size(extent.solid)));
  }
  // No word may outlive the part that it cuts, nor an intersection any of its operands.
  tape_.clip(intersects ? start : cutter_start, part.reach);
}

Geometry encode_geometry(const Table& document) {
  Geometry geometry;
  with_deep_stack([&] { geometry = Encoder(document).encode(); });
  return geometry;
}

}  // namespace isomarch
