#include "scene/assets/image_color.hpp"
#include "scene/assets/image_exr_layer.hpp"
#include "scene/assets/image_formats.hpp"
#include "scene/document/printable.hpp"

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <fmt/core.h>
#include <openexr.h>

#include <Iex.h>

#include <functional>

namespace isomarch::image_formats {
namespace {

using Imath::Box2i;

/// Fills the rows `first` to `last` of the data window.
using RowReader = std::function<void(int first, int last, glm::vec3* pixels)>;

[[noreturn]] void fail(std::string_view library_message) {
  throw std::runtime_error(
      fmt::format("it is damaged, cut short or of a newer kind ({})", start_of(printable_name(library_message), 200)));
}

template <typename Box>
glm::i64vec2 size_of(const Box& box) {
  return {int64_t{box.max.x} - box.min.x + 1, int64_t{box.max.y} - box.min.y + 1};
}

/// The C++ library allocates whatever sizes a header states. Its core checks them against the file first.
void check_headers(const std::filesystem::path& path, const glm::ivec2& largest) {
  static thread_local std::string complaint;
  complaint.clear();
  exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
  settings.error_handler_fn = [](exr_const_context_t, exr_result_t code, const char* message) {
    // An attribute that is repeated or has an odd value is left to the C++ library.
    if (complaint.empty() && code != EXR_ERR_INVALID_ATTR) complaint = message;
  };
  settings.max_tile_width = largest.x;
  settings.max_tile_height = largest.y;
  exr_context_t context = nullptr;
  const std::unique_ptr<exr_context_t, decltype(&exr_finish)> closer(&context, exr_finish);
  const exr_result_t result = exr_start_read(&context, path.string().c_str(), &settings);
  if (!complaint.empty()) fail(complaint);  // It may succeed all the same, by skipping what it complains of.
  if (result != EXR_ERR_SUCCESS) fail(exr_get_default_error_message(result));
  int parts = 0;
  exr_get_count(context, &parts);
  for (int part = 0; part < parts; ++part) {
    exr_attr_box2i_t window{};
    exr_get_data_window(context, part, &window);
    const glm::i64vec2 size = size_of(window);
    const bool may_be_cube = size.y == 6 * size.x && 4 * size.x <= largest.x;
    if (!may_be_cube) checked_size(size.x, size.y, largest);
  }
}

/// In bands, so that a damaged file is found before much memory is touched.
Image read_window(const Box2i& window, const RowReader& read_rows) {
  constexpr int band = 256;
  Image image{size_of(window)};
  const size_t width = image.size.x;
  image.pixels.resize(width);
  for (const int end : {window.max.y, window.min.y})
    read_rows(end, end, image.pixels.data());  // Either is stored last.
  image.pixels.reserve(area(image.size));
  for (int top = 0; top < image.size.y; top += band) {
    const int bottom = std::min(top + band, image.size.y);
    image.pixels.resize(bottom * width);
    read_rows(window.min.y + top, window.min.y + bottom - 1, &image.pixels[top * width]);
  }
  return image;
}

Image read_channels(Imf::MultiPartInputFile& file, const ExrLayer& layer) {
  Imf::InputPart part(file, layer.part);
  const Box2i window = part.header().dataWindow();
  Image image = read_window(window, [&](int first, int last, glm::vec3* pixels) {
    const Box2i rows({window.min.x, first}, {window.max.x, last});
    Imf::FrameBuffer buffer;
    for (int i = 0; const std::string& name : layer.channels) {
      buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &pixels[0][i++], rows, sizeof(glm::vec3)));
    }
    part.setFrameBuffer(buffer);
    part.readPixels(first, last);
  });
  if (layer.channels.size() == 1) {
    for (glm::vec3& pixel : image.pixels) pixel = glm::vec3(pixel.r);
  }
  return image;
}

/// Only the library's RGBA interface reconstructs chroma.
Image read_luminance_and_chroma(const std::filesystem::path& path, const ExrLayer& layer) {
  if (layer.part != 0) throw std::runtime_error("luminance and chroma can be read from its first part only");
  Imf::RgbaInputFile file(path.string().c_str(), layer.name);
  const Box2i window = file.dataWindow();
  std::vector<Imf::Rgba> row(size_of(window).x);
  file.setFrameBuffer(row.data() - window.min.x, 1, 0);
  return read_window(window, [&](int first, int last, glm::vec3* pixels) {
    for (int y = first; y <= last; ++y) {
      file.readPixels(y);
      for (const Imf::Rgba& pixel : row) *pixels++ = {float{pixel.r}, float{pixel.g}, float{pixel.b}};
    }
  });
}

/// The picture is its display window: data beyond that is overscan, and what the data leaves out is black.
Image displayed(Image data, const Imf::Header& header, const glm::ivec2& size) {
  const Box2i& from = header.dataWindow();
  const Box2i& to = header.displayWindow();
  if (from == to) return data;
  if (!from.intersects(to)) throw std::runtime_error("its data window lies outside its display window");
  Image image{size, std::vector(area(size), glm::vec3(0))};
  const int left = std::max(from.min.x, to.min.x);
  const int width = std::min(from.max.x, to.max.x) - left + 1;
  for (int64_t y = std::max(from.min.y, to.min.y); y <= std::min(from.max.y, to.max.y); ++y) {
    std::copy_n(&data.pixels[(y - from.min.y) * data.size.x + (left - from.min.x)], width,
                &image.pixels[(y - to.min.y) * size.x + (left - to.min.x)]);
  }
  return image;
}

Imf::Chromaticities primaries_of(const Imf::Header& header) {
  if (Imf::hasChromaticities(header)) return Imf::chromaticities(header);
  // Newer programs name the colour space instead.
  const auto* id = header.findTypedAttribute<Imf::StringAttribute>("colorInteropID");
  const std::string name = id != nullptr ? id->value() : "";
  const Imath::V2f aces_white(0.32168F, 0.33767F);
  if (name == "lin_ap0_scene" || header.find("acesImageContainerFlag") != header.end()) {
    return {{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, aces_white};
  }
  if (name == "lin_ap1_scene") return {{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, aces_white};
  if (name == "lin_rec2020_scene") return {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}};
  if (name == "lin_p3d65_scene") return {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}};
  return {};
}

Image read_main_layer(const std::filesystem::path& path, const glm::ivec2& largest) {
  Imf::MultiPartInputFile file(path.string().c_str());
  const ExrLayer layer = main_layer(file);
  const Imf::Header& header = file.header(layer.part);
  const bool is_cube_map = Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE;
  const glm::i64vec2 stored = size_of(header.dataWindow());
  const glm::i64vec2 shown = size_of(header.displayWindow());
  if (!is_cube_map) {
    for (const glm::i64vec2& size : {stored, shown}) checked_size(size.x, size.y, largest);
  } else if (stored.y != 6 * stored.x) {
    throw std::runtime_error(
        fmt::format("it is marked as a cube map, but {}×{} is no column of six squares", stored.x, stored.y));
  }
  if (!file.partComplete(layer.part)) throw std::runtime_error(damaged);

  Image image = layer.has_chroma ? read_luminance_and_chroma(path, layer) : read_channels(file, layer);
  if (!is_cube_map) image = displayed(std::move(image), header, shown);
  image.is_cube_map = is_cube_map;
  make_finite(image);
  if (layer.has_chroma || layer.channels.size() == 3) {
    // Parts share their chromaticities, which some programs write in the first alone.
    const Imf::Chromaticities own = primaries_of(header);
    convert_to_rec709(image, own != Imf::Chromaticities() ? own : primaries_of(file.header(0)));
  }
  return image;
}

}  // namespace

Image read_exr(const std::filesystem::path& path, const glm::ivec2& largest) {
  check_headers(path, largest);
  try {
    return read_main_layer(path, largest);
  } catch (const Iex::BaseExc& error) {
    fail(error.what());
  }
}

}  // namespace isomarch::image_formats
