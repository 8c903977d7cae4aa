#pragma once

#include "scene/function/expression.hpp"

namespace isomarch {

/// What is wrong with the `expression` or the `values` of a `formula` node.
Complaint check_formula(const Table& formula);

/// The expression of a validated `formula` node. Its text becomes numbers here, and never reaches a compiler.
Expression parse_formula(const Table& formula);

}  // namespace isomarch
