#include "scene/encode/operands.hpp"

namespace isomarch {

using namespace device;

namespace {

/// The operand to evaluate first, which alone needs no group. The order gives shapes their numbers, so the file's
/// stands until the tree gets deep. From there on, each group holds at most half of the shapes of the last.
size_t lead_operand(Nodes nodes, const Context& context) {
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

/// Applies one operand of a difference or an intersection to the chain that began at `start`.
void apply_cut(Encoder& encoder, Extent& part, size_t start, const Context& context, const Joint& joint,
               const Body& cutter) {
  if (encoder.tape.size() == start) return;
  const size_t cutter_start = encoder.tape.size();
  const Extent extent = cutter(as_cutter(context, joint), as_cut(joint, context));
  if (intersects(joint)) {
    part = common_extent(part, extent);
    if (encoder.tape.size() == cutter_start) encoder.tape.drop_from(start);
  }
  // No word may outlive the part that it cuts, nor an intersection any of its operands.
  encoder.tape.clip(intersects(joint) ? start : cutter_start, part.reach);
}

/// Starts a chain with a cut whose cutter is evaluated first, and so needs no group.
Extent cut_in_reverse(Encoder& encoder, const Context& context, const Joint& joint, const Place& place,
                      const Body& part, const Body& cutter) {
  const size_t start = encoder.tape.size();
  const Context within = as_cutter(context, joint);
  encoder.tape.append(KIND_RESTART, within, {}, nullptr, place).box = Box::everything();
  const Extent cutters = cutter(within, Joint::hard_union(within, true));
  if (encoder.tape.size() == start + 1) {
    encoder.tape.drop_from(start);
    return intersects(joint) ? Extent{} : part(context, Joint::hard_union(context, true));
  }

  const size_t open = encoder.tape.size();
  encoder.tape.append(KIND_OPEN, context, {}, nullptr, place);
  Extent extent = encoder.tape.enclose(context, KIND_CLOSE, as_cut(joint, context), place,
                                       [&](const Context& own, const Joint& first) {
                                         const Extent parts = part(own, first);
                                         if (encoder.tape.size() > open + 1)
                                           encoder.tape.append(KIND_SWAP, own, {}, nullptr, place).box = parts.reach;
                                         return parts;
                                       });
  if (encoder.tape.size() == open) encoder.tape.drop_from(start);
  if (intersects(joint)) extent = common_extent(extent, cutters);
  encoder.tape.clip(start, extent.reach);
  return extent;
}

/// Joins some operands of `table` one after another, each by the joint `between`.
Extent chain(Encoder& encoder, const Table& table, Nodes operands, const Joint& between, const Context& context,
             const Joint& joint) {
  if (operands.size() == 1) return encoder.write(operands[0].table(), context, joint);
  const bool cuts = (between.flags & WORD_CUT) != 0;
  return encoder.tape.group(context, joint, table.place, [&](Context blended, const Joint& first) {
    blended.reach.enter_blend(between.k, (between.flags & WORD_CHAMFER) != 0, table.leaves);
    const auto context_of = [&](size_t operand) {
      Context own = blended;
      own.reach.pass_joints(between.k * static_cast<double>(operands.size() - std::max<size_t>(operand, 1)));
      return own;
    };
    const auto operand = [&](size_t index) {
      return [&, index](Context own, const Joint& joining) {
        if (cuts && index > 0) own.material = {};  // A cutter leaves its faces to the part, unless it names a material.
        return encoder.write(operands[index].table(), own, joining);
      };
    };
    const size_t start = encoder.tape.size();
    const auto uniting = [&] {
      return encoder.tape.size() == start ? first : Joint{first.flags | between.flags, between.k};
    };

    // A later operand may lead because a joint is symmetric: those before it then join it as one.
    const size_t lead = lead_operand(operands, blended);
    const auto earlier = [&](const Context& own, const Joint& joining) {
      return chain(encoder, table, operands.first(lead), between, own, joining);
    };
    Extent extent;
    if (cuts && lead > 0) {
      extent = cut_in_reverse(encoder, context_of(lead), between, table.place, earlier, operand(lead));
    } else {
      extent = operand(lead)(context_of(lead), first);
      if (lead > 0) extent.include(earlier(context_of(lead), uniting()));
    }
    for (size_t i = lead + 1; i < operands.size(); ++i) {
      if (cuts) {
        apply_cut(encoder, extent, start, context_of(i), between, operand(i));
      } else {
        extent.include(operand(i)(context_of(i), uniting()));
      }
    }
    // Joints swell a union by less than k.
    if (!cuts) extent.solid = overlap(extent.solid.grown(between.k), extent.reach);
    return extent;
  });
}

}  // namespace

Extent write_children(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  return unite(encoder, node["children"].items(), context, joint, node.place);
}

Extent unite(Encoder& encoder, Nodes nodes, const Context& context, const Joint& joint, const Place& place,
             std::span<const Transform> copies) {
  if (nodes.empty()) return {};
  if (nodes.size() == 1 && copies.empty()) return encoder.write(nodes[0].table(), context, joint);
  const auto body = [&](const Context& inner, const Joint& given) {
    const size_t start = encoder.tape.size();
    const size_t first = lead_operand(nodes, inner);
    Extent extent;
    Context copy = inner;
    for (size_t i = 0; i < std::max<size_t>(copies.size(), 1); ++i) {
      if (!copies.empty()) copy.transform = inner.transform * copies[i];
      for (size_t turn = 0; turn < nodes.size(); ++turn) {
        const Joint next = Joint::hard_union(inner, given.first && encoder.tape.size() == start);
        extent.include(encoder.write(nodes[in_turn(turn, first)].table(), copy, next));
      }
    }
    return extent;
  };
  return joint.is_hard_union() ? body(context, joint) : encoder.tape.group(context, joint, place, body);
}

Extent write_copies(Encoder& encoder, const Table& node, std::span<const Transform> copies, const Context& context,
                    const Joint& joint) {
  return unite(encoder, node["children"].items(), context, joint, node.place, copies);
}

Extent combine(Encoder& encoder, const Table& node, unsigned flags, const Context& context, const Joint& joint) {
  const Nodes operands = node["children"].items();
  const bool chamfer = node["chamfer"].number() > 0;
  const double k = node[chamfer ? "chamfer" : "smooth"].number() * context.transform.value_scale;
  encoder.geometry.features.chamfer |= node.find("chamfer") != nullptr;
  if (k > 0) flags &= ~uint{WORD_SEAM};
  const Joint between{flags | (chamfer ? uint{WORD_CHAMFER} : 0), k};
  if (operands.size() < 2 || between.is_hard_union()) return write_children(encoder, node, context, joint);
  return chain(encoder, node, operands, between, context, joint);
}

Extent cut(Encoder& encoder, const Body& part, const Joint& between, const Body& cutter, const Context& context,
           const Joint& joint, const Place& place) {
  return encoder.tape.group(context, joint, place, [&](const Context& inner, const Joint& first) {
    const size_t start = encoder.tape.size();
    Extent extent = part(inner, first);
    apply_cut(encoder, extent, start, inner, between, cutter);
    return extent;
  });
}

}  // namespace isomarch
