#pragma once

#include "scene/document/error.hpp"
#include "scene/math/space.hpp"

#include <filesystem>

namespace isomarch {

/// Linear RGB, rows from the top.
struct EnvironmentImage {
  int width = 0;
  int height = 0;
  std::vector<glm::vec3> pixels;
};

/// Reads a picture as an equirectangular map; errors are reported at `place`.
std::shared_ptr<const EnvironmentImage> load_environment_image(const std::filesystem::path& path, const Place& place);

}  // namespace isomarch
