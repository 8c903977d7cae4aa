#pragma once

#include "scene/assets/image.hpp"

#include <ImfChromaticities.h>

namespace isomarch::image_formats {

/// Converts pixels from the primaries `given` to Rec. 709, in which their white stays white. CIE XYZ has no white of
/// its own, and keeps its colours as they are.
void convert_to_rec709(Image& image, const Imf::Chromaticities& given);

/// A sun that overflowed a half float becomes the largest one, and what is no number becomes 0.
void make_finite(Image& image);

}  // namespace isomarch::image_formats
