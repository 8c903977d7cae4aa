#pragma once

#include "app/output/canvas.hpp"

#include <filesystem>

namespace isomarch {

/// The picture whose regions these files hold. Throws unless they belong together and cover all of it.
Canvas assemble(const std::vector<std::filesystem::path>& files);

}  // namespace isomarch
