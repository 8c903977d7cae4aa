#include "scene/assets/text_file.hpp"

#include "scene/document/error.hpp"
#include "scene/document/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace isomarch {

std::string read_text_file(const std::filesystem::path& path) {
  const Place place{std::make_shared<std::string>(path.string())};
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  if (error) throw SceneError(place, "cannot read it: " + error.message());
  if (size > limits::file_bytes) {
    throw SceneError(place, fmt::format("the file is larger than the limit of {} MB", limits::file_bytes >> 20));
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw SceneError(place, fmt::format("cannot read it: {}", std::strerror(errno)));
  std::string text(size, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(size));
  text.resize(static_cast<size_t>(stream.gcount()));
  if (text.find('\0') != std::string::npos) {
    throw SceneError(place, "this is a binary or UTF-16 file; save it as UTF-8 text");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');  // The classic Mac's line ends.
  return text;
}

}  // namespace isomarch
