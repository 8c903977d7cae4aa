#include "scene/encode/functions.hpp"

#include "kernels/layout.h"
#include "scene/function/formula.hpp"
#include "scene/function/noises.hpp"

#include <fmt/core.h>

namespace isomarch {

unsigned FunctionWriter::write(const Expression& expression, const Place& place) {
  if (expression.depth > device::EXPRESSION_STACK) {
    throw SceneError(place, fmt::format("this needs {} values at once; the limit is {}", expression.depth,
                                        +device::EXPRESSION_STACK));
  }
  features_.operations |= expression.operations();
  const unsigned first = records_.append_all(expression.rows);
  records_.append({device::EXPR_END, 0, 0, 0});
  return first;
}

FunctionWriter::Stored FunctionWriter::write_noise(const Value& noise, const Place& place) {
  Stored constant;
  Stored& stored = noise.is_table() ? written_[&noise.table()] : constant;
  if (stored.row == 0) {
    const Noise compiled = compile_noise(noise, place);
    stored = {write(compiled.expression, place), compiled.amplitude};
  }
  return stored;
}

unsigned FunctionWriter::write_formula(const Table& formula) {
  unsigned& row = written_[&formula].row;
  if (row == 0) row = write(parse_formula(formula), formula.place);
  return row;
}

}  // namespace isomarch
