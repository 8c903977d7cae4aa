#pragma once

#include "app/formats/canvas.hpp"

#include <filesystem>

namespace isomarch {

/// The picture whose regions these files hold. Throws unless they belong together and cover all of it.
Canvas assemble(const std::vector<std::filesystem::path>& files);

}  // namespace isomarch
