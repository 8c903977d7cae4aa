#pragma once

#include "app/formats/canvas.hpp"
#include "app/system/whole_file.hpp"

namespace isomarch {

/// Writes a float canvas, and leaves the committing to the caller. A region becomes the file's data window.
void write_exr(WholeFile& file, Canvas& canvas);

/// The colour, and whichever of `layer_formats` the file has.
Canvas read_exr(const std::filesystem::path& path);
/// The `Canvas::fingerprint` that it was written with.
std::string read_exr_fingerprint(const std::filesystem::path& path);

}  // namespace isomarch
