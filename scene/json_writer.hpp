#pragma once

#include "scene/value.hpp"

#include <filesystem>

namespace isomarch {

/// Indented JSON that reads back as exactly the same document.
std::string to_json(const Table& document);

/// One value on one line.
std::string to_json_line(const Value& value);

/// A copy of the document of the file `scene`, whose paths lead to the same files when it is saved as `output`.
Table rebased(const Table& document, const std::filesystem::path& scene, const std::filesystem::path& output);

}  // namespace isomarch
