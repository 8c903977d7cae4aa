#pragma once

#include <filesystem>

namespace isomarch {

/// Whether the file's own name has a `#`.
bool is_numbered(const std::filesystem::path& pattern);

/// With the number in place of the last run of `#`, and zeros before it to make it as long.
std::filesystem::path numbered(const std::filesystem::path& pattern, int number);

/// "picture.partial.png", for unfinished work.
std::filesystem::path partial_name(const std::filesystem::path& path);

/// A video, or numbered pictures.
bool is_animation(const std::filesystem::path& output);

}  // namespace isomarch
