#pragma once

#include <optional>
#include <string_view>

namespace isomarch {

/// Without spaces and tabs at either end.
std::string_view trimmed(std::string_view text);

/// The finite decimal number that is the whole of `text`, in any locale.
std::optional<double> parse_number(std::string_view text);

}  // namespace isomarch
