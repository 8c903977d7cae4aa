#pragma once

#include <string_view>

namespace isomarch {

/// A scene or kernel of these tests, by its path in the repository.
std::string_view test_file(std::string_view path);

}  // namespace isomarch
