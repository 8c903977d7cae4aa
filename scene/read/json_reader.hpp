#pragma once

#include "scene/document/limits.hpp"
#include "scene/document/value.hpp"

namespace isomarch {

/// The most lists and tables within one another. A level of nodes is a table and its list of children.
constexpr size_t table_nesting = 2 * limits::node_nesting + 8;

/// Parses JSON, which may have comments and trailing commas. Duplicate keys are kept, for validation to report.
Value parse_json(const std::string& text, const std::string& file_name);

}  // namespace isomarch
