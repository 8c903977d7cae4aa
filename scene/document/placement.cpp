#include "scene/document/placement.hpp"

namespace isomarch {
namespace {

Transform from_rows(const Value& rows) {
  Transform result;
  for (int row = 0; row < 3; ++row) {
    const Value numbers = rows[row];
    for (int column = 0; column < 3; ++column) result.linear[column][row] = numbers[column].number();
    result.shift[row] = numbers[3].number();
  }
  return affine(result.linear, result.shift);
}

}  // namespace

Transform placement(const Table& node) {
  if (node.type->family == Family::Profile) {
    return translation({node["position"].vec2(), 0}) * rotation({0, 0, node["rotation"].number()});
  }
  if (const Value* rows = node.find("matrix")) return from_rows(*rows);
  Transform result;
  if (const Value* factors = node.find("scale")) result = scaling(factors->vec3());
  if (const Value* degrees = node.find("rotation")) result = rotation(degrees->vec3()) * result;
  if (const Value* position = node.find("position")) result.shift = position->vec3();
  return result;
}

}  // namespace isomarch
