#pragma once

// An environment image as a device holds it.

#include "app/device/device.hpp"
#include "app/render/shot.hpp"

namespace isomarch {

/// Three mantissas of 13 bits and the exponent that they share, as kernels/light/environment.cl reads them. That is
/// half the size of floats, has their range, and holds the pixels of a Radiance picture exactly.
using Texel = glm::vec<3, std::uint16_t>;

std::vector<Texel> texels_of(const EnvironmentImage& image);

/// The image's own size or, if the device has no room for that, the largest whole fraction that fits.
glm::ivec2 fitting_size(const EnvironmentImage& image, const DeviceInfo& device);

/// Averages over solid angle, so that a small sun gives as much light as before.
EnvironmentImage reduced(const EnvironmentImage& image, const glm::ivec2& size);

/// A warning if the shot could show detail of the scene's environment that the device has no room for; else empty.
std::string environment_warning(const Scene& scene, const Shot& shot, const DeviceInfo& device);

}  // namespace isomarch
