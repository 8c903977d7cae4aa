#pragma once

#include "scene/document/value.hpp"

#include <functional>
#include <optional>

namespace isomarch {

/// What is not given is worked out from the file.
struct CsvOptions {
  std::optional<bool> header{};
  std::optional<char> separator{};
  std::optional<char> decimal{};
};

/// Calls `take` with each row and its place. A row is a table keyed by the header's names, or a list if there is
/// no header. A cell is a number, text, or null if it is empty. Throws a SceneError where the file could be read in
/// two ways. Returns the names of the columns.
std::vector<std::string> parse_csv(std::string_view text, const std::string& file_name, const CsvOptions& options,
                                   const std::function<void(const Value&, const Place&)>& take);

inline std::vector<std::string> parse_csv(std::string_view text, const std::string& file_name,
                                          const CsvOptions& options, const std::function<void(const Value&)>& take) {
  return parse_csv(text, file_name, options, [&](const Value& row, const Place&) { take(row); });
}

}  // namespace isomarch
