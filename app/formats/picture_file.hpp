#pragma once

// PNG or EXR, as a file's name or a canvas's precision says.

#include "app/formats/canvas.hpp"
#include "app/formats/fingerprint.hpp"
#include "app/system/whole_file.hpp"

namespace isomarch {

bool is_exr(const std::filesystem::path& path);

/// Returns the name that the file got.
std::filesystem::path write_picture(Canvas canvas, const std::filesystem::path& path,
                                    WholeFile::Naming naming = WholeFile::Naming::Replace);

Canvas read_picture(const std::filesystem::path& path);

/// Reads no pixels. Nothing if the file has no fingerprint, as those of version 0.1.0 have not, or is no picture.
std::optional<Fingerprint> read_fingerprint(const std::filesystem::path& path);

}  // namespace isomarch
