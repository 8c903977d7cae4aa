#pragma once

#include <string_view>

namespace isomarch {

/// The text of a kernel file, by its path in the repository. Throws if there is none.
std::string_view kernel_file(std::string_view path);

}  // namespace isomarch
