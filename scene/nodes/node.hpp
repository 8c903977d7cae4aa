#pragma once

// What the files of this folder are built from. Each `NAME.cpp` is one node: it defines `NAME_types()`, which gives its
// keys and its `encode` function, and the build lists it in the schema.

#include "scene/encode/operands.hpp"
#include "scene/encode/shape_writer.hpp"

namespace isomarch {

/// For a node that acts on solids, or with `Family::Profile` on profiles.
inline Key children_key(Family family = Family::Node) {
  return {"children", form::list(form::object(family)), List{}, "What it acts on."};
}

/// For a node that is a function.
inline Key box_size_key() { return {"size", form::per_axis(form::positive()), 2, "Of the box that it is cut to."}; }

/// A node that acts on solids, and its twin that acts on profiles.
inline std::vector<Type> for_solids_and_profiles(const std::function<Type(Family)>& describe) {
  std::vector<Type> types{describe(Family::Node), describe(Family::Profile)};
  types.back().family = Family::Profile;
  return types;
}

/// For a node whose `encode` calls `combine`.
inline std::vector<Type> operator_types(std::string_view name, std::string_view help, Encode encode) {
  return for_solids_and_profiles([&](Family family) {
    return Type{.name = name,
                .help = help,
                .keys = {children_key(family),
                         {"smooth", form::number(0), 0, "Rounds the joint where values differ by less than this."},
                         {"chamfer", form::number(0), 0, "Bevels the joint instead."}},
                .check =
                    [](const Table& node) {
                      const bool both = node["smooth"].number() > 0 && node["chamfer"].number() > 0;
                      return both ? Complaint{"chamfer", "give smooth or chamfer, not both"} : Complaint{};
                    },
                .encode = encode};
  });
}

/// A node's children as one operand.
inline Body children_of(Encoder& encoder, const Table& node) {
  return [&](const Context& context, const Joint& joint) { return write_children(encoder, node, context, joint); };
}

}  // namespace isomarch
