#include "scene/assets/image.hpp"

#include "scene/assets/image_formats.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

namespace isomarch {

glm::ivec2 image_formats::checked_size(int64_t width, int64_t height, const glm::ivec2& largest) {
  if (width < 1 || height < 1 || width > largest.x || height > largest.y) {
    throw std::runtime_error(fmt::format("it is {}×{}; the limit is {}×{}", width, height, largest.x, largest.y));
  }
  return {width, height};
}

Image read_image(const std::filesystem::path& path, const glm::ivec2& largest) {
  using namespace image_formats;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(std::strerror(errno));
  std::string start(4, '\0');
  if (file.read(start.data(), std::ssize(start)).gcount() == 0) throw std::runtime_error("it is empty");
  try {
    if (start == "v/1\x01") return read_exr(path, largest);
    if (start.starts_with("#?")) return read_radiance(path, largest);
    if (start == "\x89PNG") return read_png(path, largest);
    if (start.starts_with("\xff\xd8\xff")) return read_jpeg(path, largest);
  } catch (const std::bad_alloc&) {
    throw std::runtime_error("there is not enough memory for it");
  }
  throw std::runtime_error("it is not an OpenEXR, Radiance, PNG or JPEG picture");
}

}  // namespace isomarch
