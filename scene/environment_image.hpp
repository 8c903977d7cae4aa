#pragma once

#include "scene/lighting.hpp"

namespace isomarch {

/// Reads a picture as an equirectangular map; errors are reported at `place`. While the file is unchanged, the last
/// image read is returned again, so that a film or a slider does not read it for every frame.
std::shared_ptr<const EnvironmentImage> load_environment_image(const std::filesystem::path& path, const Place& place);

}  // namespace isomarch
