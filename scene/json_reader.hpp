#pragma once

#include "scene/value.hpp"

namespace isomarch {

/// Parses JSON, which may have comments and trailing commas. Duplicate keys are kept, for validation to report.
Value parse_json(const std::string& text, const std::string& file_name);

}  // namespace isomarch
