#include "app/formats/png.hpp"

#include "app/formats/checksum.hpp"
#include "app/system/whole_file.hpp"
#include "scene/document/limits.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <stb_image.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>

namespace {

/// ISA-L is many times as fast as stb's own compressor. stb frees the result.
unsigned char* compress(unsigned char* data, int length, int* compressed_length, int /*quality*/) {
  std::vector<std::uint8_t> tables(ISAL_DEF_LVL2_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 2;
  stream->level_buf = tables.data();
  stream->level_buf_size = tables.size();
  stream->gzip_flag = IGZIP_ZLIB;
  stream->next_in = data;
  stream->avail_in = length;
  stream->avail_out = length + length / 1000 + ISAL_DEF_MAX_HDR_SIZE;  // Noise is stored as it is, in blocks.
  unsigned char* compressed = stream->next_out = static_cast<unsigned char*>(std::malloc(stream->avail_out));
  if (compressed == nullptr || isal_deflate_stateless(stream.get()) != COMP_OK) {
    std::free(compressed);
    return nullptr;
  }
  *compressed_length = static_cast<int>(stream->total_out);
  return compressed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(data, length) isomarch::checksum_of({reinterpret_cast<char*>(data), static_cast<size_t>(length)})
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace isomarch {
namespace {

using namespace std::string_view_literals;

// stb counts bytes in an `int`, and compression may add a little.
static_assert(4 * limits::picture_pixels * 101 / 100 < std::numeric_limits<int>::max());

constexpr size_t signature_bytes = 8;
/// With the header chunk, which our own chunks follow.
constexpr size_t header_bytes = 33;
/// The type of a text chunk, and its keyword.
constexpr std::string_view region_note = "tEXtIsomarch region\0"sv;
constexpr std::string_view fingerprint_note = "tEXtIsomarch fingerprint\0"sv;
/// With the perceptual rendering intent.
constexpr std::string_view srgb = "sRGB\0"sv;

std::string big_endian(size_t number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

size_t read_big_endian(std::istream& file) {
  std::uint32_t number = 0;
  for (int i = 0; i < 4; ++i) number = number << 8 | static_cast<std::uint8_t>(file.get());
  return number;
}

std::string chunk(std::string_view type_and_data) {
  return big_endian(type_and_data.size() - 4).append(type_and_data) + big_endian(checksum_of(type_and_data));
}

/// The rest of the chunk that begins with `start`, among those before the pixels.
std::string find_note(const std::filesystem::path& path, std::string_view start) {
  const size_t size = file_size(path);
  std::ifstream file(path, std::ios::binary);
  for (file.seekg(signature_bytes); file;) {
    const size_t length = read_big_endian(file);
    std::string found(4, '\0');
    if (length >= size || !file.read(found.data(), 4) || found == "IDAT") break;
    found.resize(4 + length);
    file.read(&found[4], static_cast<std::streamsize>(length)).ignore(4);
    if (found.starts_with(start)) return found.substr(start.size());
  }
  return {};
}

std::string encode(Picture picture, const std::string& notes) {
  // Trying every filter on every row would cost more than all the rest.
  [[maybe_unused]] static const int up_filter = stbi_write_force_png_filter = 2;
  check_picture_size(picture.size);
  const bool opaque = std::ranges::all_of(picture.pixels, [](const auto& pixel) { return pixel.a == 255; });
  std::vector<glm::vec<3, std::uint8_t>> rgb;
  if (opaque) {
    rgb.assign(picture.pixels.begin(), picture.pixels.end());
    picture.pixels = decltype(picture.pixels)();
  }
  const auto* pixels = opaque ? &rgb[0].r : &picture.pixels[0].r;
  int length = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> encoded(
      stbi_write_png_to_mem(pixels, 0, picture.size.x, picture.size.y, opaque ? 3 : 4, &length), std::free);
  if (!encoded) throw std::bad_alloc();
  picture = {};
  rgb = decltype(rgb)();

  const std::string_view plain(reinterpret_cast<char*>(encoded.get()), length);
  const std::string extra_chunks = notes + chunk(srgb);
  std::string bytes;
  bytes.reserve(plain.size() + extra_chunks.size());
  bytes.append(plain.substr(0, header_bytes)).append(extra_chunks).append(plain.substr(header_bytes));
  return bytes;
}

/// A blank canvas for the place that the file's note gives, or for a whole picture of this size.
Canvas placed_canvas(const std::filesystem::path& path, const glm::ivec2& size) {
  glm::ivec2 origin(0);
  glm::ivec2 whole = size;
  std::sscanf(find_note(path, region_note).c_str(), "at %9d,%9d of %9dx%9d.", &origin.x, &origin.y, &whole.x, &whole.y);
  return {whole, {origin, size}};
}

}  // namespace

std::string encode_png(Picture picture) { return encode(std::move(picture), {}); }

std::string encode_png(Canvas canvas) {
  std::string notes;
  if (!canvas.is_whole()) {
    notes += chunk(fmt::format("{}at {},{} of {}x{}.", region_note, canvas.region().origin.x, canvas.region().origin.y,
                               canvas.whole_size().x, canvas.whole_size().y));
  }
  if (!canvas.fingerprint.empty()) notes += chunk(std::string(fingerprint_note) + canvas.fingerprint);
  return encode(std::move(canvas.picture()), notes);
}

void write_png(const std::filesystem::path& path, Picture picture) {
  write_whole_file(path, encode_png(std::move(picture)));
}

Canvas read_png(const std::filesystem::path& path) {
  glm::ivec2 size;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(stbi_load(path.c_str(), &size.x, &size.y, nullptr, 4),
                                                         stbi_image_free);
  if (!pixels) throw std::runtime_error("it is damaged, too large or no PNG file");
  Canvas canvas = placed_canvas(path, size);
  std::memcpy(canvas.bytes().data(), pixels.get(), canvas.bytes().size());
  return canvas;
}

std::string read_png_fingerprint(const std::filesystem::path& path) { return find_note(path, fingerprint_note); }

}  // namespace isomarch
