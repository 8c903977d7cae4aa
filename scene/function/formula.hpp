#pragma once

#include "scene/function/expression.hpp"

namespace isomarch {

Type formula_type();

/// The expression of a validated `formula` node. Its text becomes numbers here, and never reaches a compiler.
Expression parse_formula(const Table& formula);

}  // namespace isomarch
