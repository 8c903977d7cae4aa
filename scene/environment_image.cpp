#include "scene/environment_image.hpp"

#include "scene/limits.hpp"
#include "scene/text_file.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fmt/core.h>
#include <stb_image.h>

#include <cmath>
#include <fstream>
#include <mutex>

namespace isomarch {
namespace {

constexpr const char* damaged = "it is damaged or cut short";

/// A header may promise gigabytes that the file does not hold, which must not be allocated.
EnvironmentImage allocate(long width, long height, bool is_complete) {
  if (width < 1 || height < 1 || std::max(width, 2 * height) > limits::environment_width) {
    throw std::runtime_error(fmt::format("it is {}×{}; the limit is {}×{}", width, height, limits::environment_width,
                                         limits::environment_width / 2));
  }
  if (!is_complete) throw std::runtime_error(damaged);
  return {static_cast<int>(width), static_cast<int>(height), std::vector<glm::vec3>(width * height)};
}

/// stb_image takes the end of a file for more zeros, on which its run-length decoder never finishes.
struct CheckedStream {
  std::ifstream file;
  bool overrun = false;

  static int read(void* self, char* data, int size) {
    auto& stream = *static_cast<CheckedStream*>(self);
    if (const auto count = stream.file.read(data, size).gcount(); count > 0) return static_cast<int>(count);
    stream.overrun = true;
    std::fill_n(data, size, 1);
    return size;
  }
  static void skip(void* self, int count) { static_cast<CheckedStream*>(self)->file.ignore(count); }
  static int at_end(void* self) { return static_cast<CheckedStream*>(self)->overrun ? 1 : 0; }
};

EnvironmentImage read_hdr(const std::filesystem::path& path) {
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_is_hdr(path.c_str()) == 0 || stbi_info(path.c_str(), &width, &height, &channels) == 0) {
    throw std::runtime_error("it is not a Radiance picture");
  }
  constexpr long most_pixels_a_byte = 16;  // Four runs of two bytes give 127 pixels.
  const auto most_pixels = most_pixels_a_byte * static_cast<long>(file_size(path));
  EnvironmentImage image = allocate(width, height, long{width} * height <= most_pixels);
  CheckedStream stream{std::ifstream(path, std::ios::binary)};
  const stbi_io_callbacks callbacks{CheckedStream::read, CheckedStream::skip, CheckedStream::at_end};
  const std::unique_ptr<float, void (*)(void*)> pixels(
      stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 3), stbi_image_free);
  if (!pixels || stream.overrun || width != image.width || height != image.height) throw std::runtime_error(damaged);
  std::copy_n(pixels.get(), 3 * image.pixels.size(), &image.pixels[0].x);
  return image;
}

EnvironmentImage read_exr(const std::filesystem::path& path) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  EnvironmentImage image =
      allocate(long{window.max.x} - window.min.x + 1, long{window.max.y} - window.min.y + 1, file.isComplete());
  Imf::FrameBuffer buffer;
  int channel = 0;
  for (const char* name : {"R", "G", "B"}) {
    if (file.header().channels().findChannel(name) == nullptr)
      throw std::runtime_error("it has no R, G and B channels");
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][channel++], window, sizeof(glm::vec3)));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);
  return image;
}

EnvironmentImage read_image(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension != ".hdr" && extension != ".exr") throw std::runtime_error("its name must end in .hdr or .exr");
  EnvironmentImage image = extension == ".hdr" ? read_hdr(path) : read_exr(path);
  // Published maps hold a few such values; a sun that overflowed a half float becomes the largest one.
  for (glm::vec3& pixel : image.pixels) {
    for (int i = 0; i < 3; ++i)
      pixel[i] = pixel[i] > 0 ? (std::isinf(pixel[i]) ? 65504.0F : std::min(pixel[i], 1e12F)) : 0.0F;
  }
  return image;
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
    if (stamp != last_stamp) last_image = std::make_shared<EnvironmentImage>(read_image(path));
    last_stamp = stamp;
    return last_image;
  } catch (const std::exception& error) {
    throw SceneError(place, fmt::format("environment.image: cannot read {}: {}", path.string(), error.what()));
  }
}

}  // namespace isomarch
