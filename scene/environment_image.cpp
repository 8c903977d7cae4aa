#include "scene/environment_image.hpp"

#include "scene/assets/image.hpp"
#include "scene/assets/image_cube.hpp"
#include "scene/limits.hpp"

#include <fmt/core.h>

#include <mutex>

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
  using Stamp = std::tuple<std::filesystem::path, std::uintmax_t, std::filesystem::file_time_type>;
  static std::mutex mutex;
  static Stamp last_stamp;
  static std::shared_ptr<const EnvironmentImage> last_image;
  const std::scoped_lock lock(mutex);
  try {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw std::runtime_error(error.message());
    const Stamp stamp{path, size, std::filesystem::last_write_time(path)};
    if (stamp != last_stamp) last_image = std::make_shared<EnvironmentImage>(read_map(path));
    last_stamp = stamp;
    return last_image;
  } catch (const std::exception& error) {
    throw SceneError(place, fmt::format("environment.image: cannot read {}: {}", path.string(), error.what()));
  }
}

}  // namespace isomarch
