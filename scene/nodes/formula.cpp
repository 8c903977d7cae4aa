#include "scene/function/formula.hpp"
#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const unsigned row = encoder.functions.write_formula(node);
  const auto function = [&](const Context& inner, const Joint& first) {
    return write_function(encoder, node, row, inner, first);
  };
  const auto box = [&](const Context& inner, const Joint& cutting) {
    return write_part(encoder, Family::Node, "box", {{"size", node["size"]}}, node.place, inner, cutting);
  };
  return cut(encoder, function, {device::WORD_INTERSECT}, box, context, joint, node.place);
}

}  // namespace

std::vector<Type> formula_types() {
  using namespace form;
  return {
      {.name = "formula",
       .help = "Solid where an expression is negative. It need not be a distance.",
       .keys =
           {required(
                "expression", text(),
                "In `x`, `y` and `z`, with `+ - * / ^`, `pi` and `sin cos atan2 sqrt abs exp log min max` (radians)."),
            {"size", per_axis(positive()), 2, "Of the box that it is cut to."},
            {"values", map(number()), {}, "Further names for the expression, with their numbers."}},
       .check = check_formula,
       .encode = encode}};
}

}  // namespace isomarch
