#pragma once

#include "scene/read/source.hpp"

namespace isomarch::lua {

/// Runs the script `text`, which the file `path` holds, and validates what it returns. `options` must have a
/// resolver.
Source evaluate(const std::string& text, const std::filesystem::path& path, const ReadOptions& options);

}  // namespace isomarch::lua
