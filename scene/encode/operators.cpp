// The encoder's unions, intersections and differences.

#include "kernels/layout.h"
#include "scene/encode/encoder.hpp"

namespace isomarch {

using namespace device;

namespace {

/// The operand to evaluate first, which alone needs no group. The order gives shapes their numbers, so the file's
/// stands until the tree gets deep. From there on, each group holds at most half of the shapes of the last.
size_t lead_operand(std::span<const Value> nodes, const Context& context) {
  constexpr int groups_to_spare = 3;
  const auto leaves = [](const Value& node) { return node.table().leaves; };
  const auto largest = std::ranges::max_element(nodes, {}, leaves);
  if (context.groups < groups_to_spare && largest->table().height < limits::open_groups) return 0;
  double total = 0;
  for (const Value& node : nodes) total += leaves(node);
  return 2 * leaves(*largest) > total ? largest - nodes.begin() : 0;
}

/// Visits 0 … count - 1, with `first` brought to the front.
size_t in_turn(size_t turn, size_t first) { return turn == 0 ? first : turn <= first ? turn - 1 : turn; }

bool intersects(const Joint& joint) { return (joint.flags & WORD_INTERSECT) != 0; }

Joint as_cut(Joint joint, const Context& part) {
  joint.flags |= WORD_CUT | (part.negated ? 0 : WORD_MAX);
  return joint;
}

Context as_cutter(Context context, const Joint& joint) {
  context.in_cutter = true;
  if (intersects(joint)) return context;
  context.negated = !context.negated;
  context.offset = -context.offset;
  return context;
}

Extent common_extent(const Extent& part, const Extent& operand) {
  const Box solid = overlap(part.solid, operand.solid);
  return {overlap(part.reach, operand.reach), solid, solid.finite() || solid.empty() ? solid : part.framed};
}

}  // namespace

Extent Encoder::children(const Table& node, const Context& context, const Joint& joint) {
  return unite(node["children"].items(), context, joint, node.place);
}

Extent Encoder::unite(Nodes nodes, const Context& context, const Joint& joint, const Place& place,
                      std::span<const Transform> copies) {
  if (nodes.empty()) return {};
  if (nodes.size() == 1 && copies.empty()) return node(nodes[0].table(), context, joint);
  const auto body = [&](const Context& inner, const Joint& given) {
    const size_t start = tape_.size();
    const size_t first = lead_operand(nodes, inner);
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
  const bool chamfer = table["chamfer"].number() > 0;
  const double k = table[chamfer ? "chamfer" : "smooth"].number() * context.frame.value_scale;
  const std::string_view type = table.type->name;
  geometry_.features.chamfer |= table.find("chamfer") != nullptr;
  if (operands.size() < 2 || (type == "union" && k == 0)) return children(table, context, joint);

  Joint between{chamfer ? uint{WORD_CHAMFER} : 0, k};
  if (type == "intersection") between.flags |= WORD_CUT | WORD_INTERSECT;
  if (type == "difference") between.flags |= WORD_CUT | (k == 0 ? WORD_SEAM : 0);
  return chain(table, operands, between, context, joint);
}

Extent Encoder::chain(const Table& table, Nodes operands, const Joint& between, const Context& context,
                      const Joint& joint) {
  if (operands.size() == 1) return node(operands[0].table(), context, joint);
  const bool cuts = (between.flags & WORD_CUT) != 0;
  return tape_.group(context, joint, table.place, [&](Context blended, const Joint& first) {
    blended.reach.enter_blend(between.k, (between.flags & WORD_CHAMFER) != 0, table.leaves);
    const auto context_of = [&](size_t operand) {
      Context own = blended;
      own.reach.pass_joints(between.k * static_cast<double>(operands.size() - std::max<size_t>(operand, 1)));
      return own;
    };
    const auto operand = [&](size_t index) {
      return [&, index](Context own, const Joint& joining) {
        if (cuts && index > 0) own.material = {};  // A cutter leaves its faces to the part, unless it names a material.
        return node(operands[index].table(), own, joining);
      };
    };
    const size_t start = tape_.size();
    const auto uniting = [&] { return tape_.size() == start ? first : Joint{first.flags | between.flags, between.k}; };

    // A later operand may lead because a joint is symmetric: those before it then join it as one.
    const size_t lead = lead_operand(operands, blended);
    const auto earlier = [&](const Context& own, const Joint& joining) {
      return chain(table, operands.first(lead), between, own, joining);
    };
    Extent extent;
    if (cuts && lead > 0) {
      extent = cut_in_reverse(context_of(lead), between, table.place, earlier, operand(lead));
    } else {
      extent = operand(lead)(context_of(lead), first);
      if (lead > 0) extent.include(earlier(context_of(lead), uniting()));
    }
    for (size_t i = lead + 1; i < operands.size(); ++i) {
      if (cuts) {
        cut(extent, start, context_of(i), between, operand(i));
      } else {
        extent.include(operand(i)(context_of(i), uniting()));
      }
    }
    // Joints swell a union by less than k.
    if (!cuts) extent.solid = overlap(extent.solid.grown(between.k), extent.reach);
    return extent;
  });
}

void Encoder::cut(Extent& part, size_t start, const Context& context, const Joint& joint,
                  const TapeWriter::Body& cutter) {
  if (tape_.size() == start) return;
  const size_t cutter_start = tape_.size();
  const Extent extent = cutter(as_cutter(context, joint), as_cut(joint, context));
  if (intersects(joint)) {
    part = common_extent(part, extent);
    if (tape_.size() == cutter_start) tape_.drop_from(start);
  }
  // No word may outlive the part that it cuts, nor an intersection any of its operands.
  tape_.clip(intersects(joint) ? start : cutter_start, part.reach);
}

Extent Encoder::cut_in_reverse(const Context& context, const Joint& joint, const Place& place,
                               const TapeWriter::Body& part, const TapeWriter::Body& cutter) {
  const size_t start = tape_.size();
  const Context within = as_cutter(context, joint);
  tape_.append(KIND_RESTART, within, {}, nullptr, place).box = Box::everything();
  const Extent cutters = cutter(within, Joint::hard_union(within, true));
  if (tape_.size() == start + 1) {
    tape_.drop_from(start);
    return intersects(joint) ? Extent{} : part(context, Joint::hard_union(context, true));
  }

  const size_t open = tape_.size();
  tape_.append(KIND_OPEN, context, {}, nullptr, place);
  Extent extent =
      tape_.enclose(context, KIND_CLOSE, as_cut(joint, context), place, [&](const Context& own, const Joint& first) {
        const Extent parts = part(own, first);
        if (tape_.size() > open + 1) tape_.append(KIND_SWAP, own, {}, nullptr, place).box = parts.reach;
        return parts;
      });
  if (tape_.size() == open) tape_.drop_from(start);
  if (intersects(joint)) extent = common_extent(extent, cutters);
  tape_.clip(start, extent.reach);
  return extent;
}

}  // namespace isomarch
