#include "app/output/png.hpp"

#include "app/output/whole_file.hpp"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>

namespace {

/// Several times faster than stb's own, and smaller. stb frees the result.
unsigned char* compress(unsigned char* data, int length, int* compressed_length, int /*quality*/) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(2), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const size_t bound = libdeflate_zlib_compress_bound(compressor.get(), length);
  auto* compressed = static_cast<unsigned char*>(std::malloc(bound));
  if (compressed != nullptr)
    *compressed_length = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, length, compressed, bound));
  return compressed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(data, length) libdeflate_crc32(0, data, length)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace isomarch {

std::string encode_png(const Picture& picture) {
  // Trying every filter on every row would cost more than all the rest.
  [[maybe_unused]] static const int up_filter = stbi_write_force_png_filter = 2;
  const bool opaque = std::ranges::all_of(picture.pixels, [](const auto& pixel) { return pixel.a == 255; });
  std::vector<glm::vec<3, std::uint8_t>> rgb;
  if (opaque) rgb.assign(picture.pixels.begin(), picture.pixels.end());

  std::string bytes;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
  };
  const void* pixels = opaque ? static_cast<const void*>(rgb.data()) : picture.pixels.data();
  if (stbi_write_png_to_func(append, &bytes, picture.size.x, picture.size.y, opaque ? 3 : 4, pixels, 0) == 0)
    throw std::bad_alloc();
  return bytes;
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
  write_whole_file(path, encode_png(picture));
}

}  // namespace isomarch
