#pragma once

#include <string_view>

namespace isomarch {

/// A file that assets/CMakeLists.txt embeds, by its path in the repository. Throws if there is none.
std::string_view asset(std::string_view path);

}  // namespace isomarch
