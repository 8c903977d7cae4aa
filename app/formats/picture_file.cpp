#include "app/formats/picture_file.hpp"

#include "app/formats/exr.hpp"
#include "app/formats/png.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

namespace isomarch {

bool is_exr(const std::filesystem::path& path) { return extension_of(path) == ".exr"; }

std::filesystem::path write_picture(Canvas canvas, const std::filesystem::path& path, WholeFile::Naming naming) {
  WholeFile file(path, naming);
  if (canvas.layers().empty()) {
    file.write(encode_png(std::move(canvas)));
  } else {
    write_exr(file, canvas);
  }
  return file.commit();
}

Canvas read_picture(const std::filesystem::path& path) {
  try {
    const Descriptor readable = Descriptor::for_reading(path);  // The decoders would not say why it is not.
    return is_exr(path) ? read_exr(path) : read_png(path);
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", path.string(), error.what()));
  }
}

std::string read_picture_fingerprint(const std::filesystem::path& path) {
  return is_exr(path) ? read_exr_fingerprint(path) : read_png_fingerprint(path);
}

}  // namespace isomarch
