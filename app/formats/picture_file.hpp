#pragma once

// PNG or EXR, as a file's name or a canvas's precision says.

#include "app/formats/canvas.hpp"
#include "app/system/whole_file.hpp"

namespace isomarch {

bool is_exr(const std::filesystem::path& path);

/// Returns the name that the file got.
std::filesystem::path write_picture(Canvas canvas, const std::filesystem::path& path,
                                    WholeFile::Naming naming = WholeFile::Naming::Replace);

Canvas read_picture(const std::filesystem::path& path);

/// The `Canvas::fingerprint` that it was written with. Reads no pixels.
std::string read_picture_fingerprint(const std::filesystem::path& path);

}  // namespace isomarch
