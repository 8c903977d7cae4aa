#pragma once

#include "scene/value.hpp"

#include <functional>
#include <optional>

namespace isomarch {

/// What is not given is worked out from the file.
struct CsvOptions {
  std::optional<bool> header{};
  std::optional<char> separator{};
  std::optional<char> decimal{};
};

/// Calls `take` with each row: a table keyed by the header's names, or a list if there is no header. A cell is a
/// number, text, or null if it is empty. Throws a SceneError where the file could be read in two ways.
/// Returns the names of the columns.
std::vector<std::string> parse_csv(std::string_view text, const std::string& file_name, const CsvOptions& options,
                                   const std::function<void(const Value&)>& take);

}  // namespace isomarch
