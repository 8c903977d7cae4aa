#include "app/jobs/names.hpp"

#include "app/formats/video.hpp"

#include <fmt/core.h>

namespace isomarch {

bool is_numbered(const std::filesystem::path& pattern) {
  return pattern.filename().string().find('#') != std::string::npos;
}

std::filesystem::path numbered(const std::filesystem::path& pattern, int number) {
  if (!is_numbered(pattern)) return pattern;
  std::string name = pattern.filename();
  const size_t end = name.rfind('#') + 1;
  const size_t start = name.find_last_not_of('#', end - 1) + 1;
  return pattern.parent_path() / name.replace(start, end - start, fmt::format("{:0{}}", number, end - start));
}

std::filesystem::path partial_name(const std::filesystem::path& path) {
  return std::filesystem::path(path).replace_extension(".partial" + path.extension().string());
}

bool is_animation(const std::filesystem::path& output) { return is_video(output) || is_numbered(output); }

}  // namespace isomarch
