#pragma once

#include "app/formats/canvas.hpp"

#include <filesystem>
#include <string>

namespace isomarch {

/// The bytes of a PNG file, marked as sRGB. It has an alpha channel only if some pixel needs one.
/// A large picture should be moved in: its memory is then freed as soon as it has been used.
std::string encode_png(Picture picture);
/// A region notes its place in the whole picture, for `read_png`.
std::string encode_png(Canvas canvas);

/// Throws if it fails, and then leaves any earlier file as it was.
void write_png(const std::filesystem::path& path, Picture picture);

Canvas read_png(const std::filesystem::path& path);
/// The `Canvas::fingerprint` that it was written with.
std::string read_png_fingerprint(const std::filesystem::path& path);

}  // namespace isomarch
