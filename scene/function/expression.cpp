#include "scene/function/expression.hpp"

#include "kernels/layout.h"

namespace isomarch {

Expression Expression::constant(double value) { return {{glm::vec4(device::EXPR_CONSTANT, value, 0, 0)}}; }

std::uint32_t Expression::operations() const {
  std::uint32_t bits = 0;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const int operation = device::operation_code(*row);
    bits |= 1U << operation;
    if (operation >= device::EXPR_PERLIN && operation <= device::EXPR_VORONOI) ++row;
  }
  return bits;
}

Expression unary(int operation, Expression operand, double parameter) {
  operand.rows.emplace_back(operation, parameter, 0, 0);
  return operand;
}

Expression binary(int operation, Expression left, Expression right) {
  const bool swapped = right.depth > left.depth;
  std::vector<Expression> operands;
  operands.push_back(std::move(left));
  operands.insert(swapped ? operands.begin() : operands.end(), std::move(right));
  return sequence(std::move(operands), {operation, swapped ? 1 : 0, 0, 0});
}

Expression sequence(std::vector<Expression> operands, const glm::vec4& last) {
  Expression result;
  int waiting = 0;
  for (Expression& operand : operands) {
    result.depth = std::max(result.depth, waiting++ + operand.depth);
    result.rows.splice(result.rows.end(), operand.rows);
  }
  result.rows.push_back(last);
  return result;
}

}  // namespace isomarch
