#pragma once

#include "scene/document/value.hpp"

#include <filesystem>

namespace isomarch {

class Resolver;

/// Indented JSON that reads back as exactly the same document.
std::string to_json(const Table& document);

/// One value on one line.
std::string to_json_line(const Value& value);

/// A copy of a document, whose paths lead to the files that `resolver` finds when it is saved as `output`.
/// `names` receives those paths.
Table rebased(const Table& document, Resolver& resolver, const std::filesystem::path& output,
              std::vector<std::string>* names = nullptr);

}  // namespace isomarch
