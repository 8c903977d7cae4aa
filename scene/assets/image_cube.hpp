#pragma once

#include "scene/assets/image.hpp"

namespace isomarch {

/// A cube map as a latitude-longitude map four faces wide, turned as OpenEXR's own tools turn it.
Image equirectangular(const Image& cube);

}  // namespace isomarch
