#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace isomarch {

/// Without spaces and tabs at either end.
std::string_view trimmed(std::string_view text);

/// The finite decimal number that is the whole of `text`, in any locale.
std::optional<double> parse_number(std::string_view text);

/// For ASCII letters.
std::string lower_case(std::string text);

/// In lower case, with the dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace isomarch
