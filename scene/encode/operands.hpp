#pragma once

// Joining operands. Each function writes one operand itself, which joins the accumulator by `joint`.

#include "scene/encode/encoder.hpp"

#include <span>

namespace isomarch {

using Nodes = std::span<const Value>;

/// The hard union of `nodes`, once for each of `copies`, or once if there are none.
Extent unite(Encoder& encoder, Nodes nodes, const Context& context, const Joint& joint, const Place& place,
             std::span<const Transform> copies = {});
/// The hard union of a node's `children`.
Extent write_children(Encoder& encoder, const Table& node, const Context& context, const Joint& joint);
/// The same, once for each of `copies`.
Extent write_copies(Encoder& encoder, const Table& node, std::span<const Transform> copies, const Context& context,
                    const Joint& joint);

/// A node's `children`, joined from left to right by its `smooth` or `chamfer`. `flags` are the WORD_* of a hard joint.
Extent combine(Encoder& encoder, const Table& node, unsigned flags, const Context& context, const Joint& joint);

/// `part` less `cutter`, or with WORD_INTERSECT in `between` what they have in common. A cutter that is taken away gets
/// a negated context, whose offset is reversed.
Extent cut(Encoder& encoder, const Body& part, const Joint& between, const Body& cutter, const Context& context,
           const Joint& joint, const Place& place);

}  // namespace isomarch
