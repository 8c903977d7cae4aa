#pragma once

#include <filesystem>
#include <string_view>

namespace isomarch {

/// The file appears whole or not at all: a failure throws, and leaves any earlier file as it was.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes `wanted` or, if that exists, the first of "name-2.ext", "name-3.ext", … that does not. Returns which.
std::filesystem::path write_new_file(const std::filesystem::path& wanted, std::string_view bytes);

}  // namespace isomarch
