#pragma once

#include "scene/document/schema.hpp"

#include <list>

namespace isomarch {

/// A formula or a graph of noises as rows in postfix order: see EXPR_* in kernels/layout.h.
struct Expression {
  std::list<glm::vec4> rows;
  /// How many values it keeps on the device's stack at most.
  int depth = 1;

  static Expression constant(double value);
  /// A bit for each EXPR_* that it may need.
  std::uint32_t operations() const;
};

Expression unary(int operation, Expression operand, double parameter = 0);

/// Evaluates the deeper operand first, so that a chain of any length needs a stack of two.
Expression binary(int operation, Expression left, Expression right);

/// Evaluates the operands in order, then `last`.
Expression sequence(std::vector<Expression> operands, const glm::vec4& last);

}  // namespace isomarch
