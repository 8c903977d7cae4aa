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
  /// Appends the rows and an end mark to `records`, and returns where they start. Sets a bit of `operations`
  /// for each EXPR_* that it may need.
  unsigned store(Rows& records, std::uint32_t& operations, const Place& place) const;
};

Expression unary(int operation, Expression operand, double parameter = 0);

/// Evaluates the deeper operand first, so that a chain of any length needs a stack of two.
Expression binary(int operation, Expression left, Expression right);

/// Evaluates the operands in order, then `last`.
Expression sequence(std::vector<Expression> operands, const glm::vec4& last);

}  // namespace isomarch
