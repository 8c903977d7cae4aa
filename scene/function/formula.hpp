#pragma once

#include "scene/document/schema.hpp"
#include "scene/function/trial.hpp"

namespace isomarch {

/// What is wrong with the `expression` or the `values` of a `formula` node.
Complaint check_formula(const Table& formula);

/// The function of a validated `formula` node. Its numbers become uniforms, so that changing them compiles nothing.
BoundFunction parse_formula(const Table& formula);

}  // namespace isomarch
