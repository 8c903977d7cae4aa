#pragma once

#include "scene/encode/encoder.hpp"

namespace isomarch {

/// The `encode` of every shape in kernels/shapes.
Extent write_shape(Encoder& encoder, const Table& node, const Context& context, const Joint& joint);

/// A shape that is part of another node, such as the box that a formula is cut to. `keys` must be valid.
Extent write_part(Encoder& encoder, Family family, std::string_view type, std::vector<Member> keys, const Place& place,
                  const Context& context, const Joint& joint);

/// An endless shape of the kind KIND_FORMULA, whose expression starts at `row`.
Extent write_function(Encoder& encoder, const Table& node, unsigned row, const Context& context, const Joint& joint);

}  // namespace isomarch
