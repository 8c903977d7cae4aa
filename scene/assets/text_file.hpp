#pragma once

#include <filesystem>
#include <string>

namespace isomarch {

/// The text of a UTF-8 file without its byte-order mark. Throws a SceneError if it is missing, too large or no text.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace isomarch
