#include "scene/function/formula.hpp"
#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  return write_function(encoder, node, device::KIND_SOLID, encoder.functions.write_formula(node), context, joint);
}

}  // namespace

std::vector<Type> formula_types() {
  using namespace form;
  return {
      {.name = "formula",
       .help =
           "Solid where an expression is negative. It need not be a distance; where it is undefined, there is nothing.",
       .keys =
           {required(
                "expression", text(),
                "In `x`, `y` and `z`, with `+ - * / ^`, `pi`, `sin cos tan asin acos atan atan2 tanh` (radians) and "
                "`sqrt exp log abs sign floor fract mod min max clamp mix hypot`."),
            box_size_key(),
            {"values", map(number()), {}, "Further names for the expression, with their numbers."}},
       .check = check_formula,
       .encode = encode}};
}

}  // namespace isomarch
