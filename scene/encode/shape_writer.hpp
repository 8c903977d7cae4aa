#pragma once

#include "scene/encode/encoder.hpp"

namespace isomarch {

/// The `encode` of every shape in kernels/shapes.
Extent write_shape(Encoder& encoder, const Table& node, const Context& context, const Joint& joint);

/// A shape that is part of another node, such as the box that a deform is cut to. `keys` must be valid.
Extent write_part(Encoder& encoder, Family family, std::string_view type, std::vector<Member> keys, const Place& place,
                  const Context& context, const Joint& joint);

/// A function that is cut to the node's `size`. `kind` is KIND_SOLID or KIND_ESTIMATE, and `row` the function's.
Extent write_function(Encoder& encoder, const Table& node, unsigned kind, unsigned row, const Context& context,
                      const Joint& joint);
/// The `size` of a node over the height of the view at it, and 1 at least. It grows in steps.
double zoom_of(Encoder& encoder, const Table& node, const Context& context);

}  // namespace isomarch
