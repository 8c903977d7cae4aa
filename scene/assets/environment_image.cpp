#include "scene/assets/environment_image.hpp"

#include "scene/assets/image.hpp"
#include "scene/assets/image_cube.hpp"
#include "scene/document/limits.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

EnvironmentImage read_map(const std::filesystem::path& path) {
  Image image = read_image(path, {limits::environment_width, limits::environment_width / 2});
  if (image.is_cube_map) image = equirectangular(image);
  // Published maps hold a few values below zero, and so do colours outside Rec. 709.
  for (glm::vec3& pixel : image.pixels) pixel = clamp(pixel, 0.0F, static_cast<float>(limits::magnitude));
  return {image.size.x, image.size.y, std::move(image.pixels)};
}

}  // namespace

std::shared_ptr<const EnvironmentImage> load_environment_image(const std::filesystem::path& path, const Place& place) {
  if (std::ranges::any_of(path.native(), [](unsigned char c) { return c < ' '; })) {
    throw SceneError(place, R"(environment.image: the name has a control character; write "/" between folders)");
  }
  try {
    std::error_code error;
    std::ignore = std::filesystem::file_size(path, error);
    if (error) throw std::runtime_error(error.message());
    return std::make_shared<EnvironmentImage>(read_map(path));
  } catch (const std::exception& error) {
    throw SceneError(place, fmt::format("environment.image: cannot read {}: {}", path.string(), error.what()));
  }
}

}  // namespace isomarch
