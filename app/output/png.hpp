#pragma once

#include "app/render/picture.hpp"

#include <filesystem>
#include <string>

namespace isomarch {

/// The bytes of a PNG file. It has an alpha channel only if some pixel needs one.
std::string encode_png(const Picture& picture);

/// Throws if it fails, and then leaves any earlier file as it was.
void write_png(const std::filesystem::path& path, const Picture& picture);

}  // namespace isomarch
