#pragma once

#include <ImfMultiPartInputFile.h>

#include <string>
#include <vector>

namespace isomarch::image_formats {

/// Channels of an OpenEXR file that make a picture together.
struct ExrLayer {
  int part = 0;
  std::string name;  // Without the last dot; empty for the channels that are in no layer.
  /// The full names of red, green and blue, or of one grey.
  std::vector<std::string> channels{};
  /// The grey is luminance, beside which are the channels RY and BY.
  bool has_chroma = false;
};

/// The finished picture among the file's parts and passes. Throws if there is none, or no telling which it is.
ExrLayer main_layer(const Imf::MultiPartInputFile& file);

}  // namespace isomarch::image_formats
