#include "scene/assets/image_stb.hpp"

#include "scene/assets/image_formats.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>

#include <cstdlib>
#include <fstream>
#include <memory>

namespace {

/// stb_image inflates all that a PNG holds, however few its pixels, so a megabyte could become a gigabyte.
thread_local size_t largest_growth = 0;

}  // namespace

// A copy of its own, since only that can be given an allocator.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_HDR
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_MALLOC(size) std::calloc(size, 1)  // A damaged JPEG may leave pixels unwritten.
#define STBI_REALLOC(block, size) (static_cast<size_t>(size) > largest_growth ? nullptr : std::realloc(block, size))
#define STBI_FREE(block) std::free(block)
#include <stb_image.h>

namespace isomarch::image_formats {
namespace {

template <typename Sample>
using Decoded = std::unique_ptr<Sample[], decltype(&std::free)>;

/// stb_image takes the end of a file for more zeros, on which its run-length decoder never finishes.
struct CheckedStream {
  std::istream& file;
  std::string header{};  // Comes before the file.
  bool overrun = false;

  static int read(void* self, char* data, int size) {
    auto& stream = *static_cast<CheckedStream*>(self);
    const size_t given = stream.header.copy(data, size);
    stream.header.erase(0, given);
    const auto count = given + stream.file.read(data + given, static_cast<std::streamsize>(size - given)).gcount();
    if (count > 0 || size == 0) return static_cast<int>(count);
    stream.overrun = true;
    std::fill_n(data, std::min(size, 128), 1);
    return std::min(size, 128);
  }
  static void skip(void* self, int count) { static_cast<CheckedStream*>(self)->file.ignore(count); }
  static int at_end(void* self) { return static_cast<CheckedStream*>(self)->overrun ? 1 : 0; }
  static constexpr stbi_io_callbacks callbacks{read, skip, at_end};
};

[[noreturn]] void fail() {
  // The reasons that stb_image gives are too terse to show, and stay set after it has tried other formats.
  if (errno == ENOMEM) throw std::bad_alloc();
  throw std::runtime_error(damaged);
}

template <typename Sample>
Decoded<Sample> decode(Sample* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int), CheckedStream stream,
                       const glm::ivec2& size, int channels) {
  glm::ivec2 found(0);
  errno = 0;
  int in_file = 0;
  Decoded<Sample> samples(load(&CheckedStream::callbacks, &stream, &found.x, &found.y, &in_file, channels), std::free);
  if (!samples || stream.overrun || found != size) fail();
  return samples;
}

CheckedStream from_start(std::istream& file) {
  file.clear();
  file.seekg(0);
  return {file};
}

/// A header may promise gigabytes that the file does not hold, which must not be allocated.
glm::ivec2 size_in_header(std::istream& file, const glm::ivec2& largest, size_t most_pixels, const char* if_unknown) {
  CheckedStream stream = from_start(file);
  glm::ivec2 size(0);
  int channels = 0;
  if (stbi_info_from_callbacks(&CheckedStream::callbacks, &stream, &size.x, &size.y, &channels) == 0 ||
      stream.overrun) {
    throw std::runtime_error(stream.overrun ? damaged : if_unknown);
  }
  if (area(checked_size(size.x, size.y, largest)) > most_pixels) throw std::runtime_error(damaged);
  return size;
}

template <typename Sample>
Image from_srgb(const Decoded<Sample>& rgba, const glm::ivec2& size) {
  constexpr float white = std::numeric_limits<Sample>::max();
  std::vector<float> linear(static_cast<size_t>(white) + 1);
  for (size_t i = 0; i < linear.size(); ++i) linear[i] = glm::convertSRGBToLinear(Vec3(i / double{white})).x;
  Image image{size, std::vector<glm::vec3>(area(size))};
  for (const Sample* at = rgba.get(); glm::vec3 & pixel : image.pixels) {
    pixel = glm::vec3(linear[at[0]], linear[at[1]], linear[at[2]]) * (at[3] / white);
    at += 4;
  }
  return image;
}

/// Each scan of a progressive JPEG passes over every pixel, and may take only a few bytes. Encoders write about ten.
void check_scans(std::istream& file) {
  constexpr int most_scans = 100;
  constexpr uint32_t start_of_scan = 0xffda00;
  uint32_t last_bytes = 0;
  int scans = 0;
  for (std::istreambuf_iterator<char> byte(from_start(file).file), end; byte != end; ++byte) {
    last_bytes = last_bytes << 8 | static_cast<unsigned char>(*byte);
    if ((last_bytes & 0xffffff) == start_of_scan && ++scans > most_scans) {
      throw std::runtime_error(fmt::format("it has more scans than the limit of {}", most_scans));
    }
  }
}

}  // namespace

std::vector<glm::vec3> decode_rgbe(std::istream& file, const glm::ivec2& size) {
  const std::string header = fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", size.y, size.x);
  const Decoded<float> samples = decode(stbi_loadf_from_callbacks, {file, header}, size, 3);
  std::vector<glm::vec3> pixels(area(size));
  std::copy_n(samples.get(), 3 * pixels.size(), &pixels[0].x);
  return pixels;
}

Image read_png(const std::filesystem::path& path, const glm::ivec2& largest) {
  constexpr size_t most_pixels_a_byte = 8 * 1032;  // Of one bit each, at Deflate's best.
  std::ifstream file(path, std::ios::binary);
  const glm::ivec2 size = size_in_header(file, largest, most_pixels_a_byte * file_size(path),
                                         "it is damaged, or far beyond the limit of its size");
  constexpr size_t widest_pixel = 8;
  largest_growth = 2 * std::max<size_t>(widest_pixel * area(size + 8), file_size(path) + 4096);  // Buffers double.
  CheckedStream stream = from_start(file);
  if (stbi_is_16_bit_from_callbacks(&CheckedStream::callbacks, &stream) != 0) {
    return from_srgb(decode(stbi_load_16_from_callbacks, from_start(file), size, 4), size);
  }
  return from_srgb(decode(stbi_load_from_callbacks, from_start(file), size, 4), size);
}

Image read_jpeg(const std::filesystem::path& path, const glm::ivec2& largest) {
  constexpr size_t most_pixels_a_byte = 8 * 64;  // A block takes a bit at least.
  std::ifstream file(path, std::ios::binary);
  const glm::ivec2 size = size_in_header(file, largest, most_pixels_a_byte * file_size(path),
                                         "it is damaged, or a 12-bit, lossless or arithmetic-coded JPEG");
  check_scans(file);
  return from_srgb(decode(stbi_load_from_callbacks, from_start(file), size, 4), size);
}

}  // namespace isomarch::image_formats
