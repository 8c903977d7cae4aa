#pragma once

// stb_image, held to the end of the file and to the memory that the picture's size calls for.

#include "scene/assets/image.hpp"

#include <istream>

namespace isomarch::image_formats {

/// Decodes Radiance pixels from `file`, which stands after its header, as `size.y` lines of `size.x`.
std::vector<glm::vec3> decode_rgbe(std::istream& file, const glm::ivec2& size);

}  // namespace isomarch::image_formats
