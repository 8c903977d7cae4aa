#include "app/output/scene_file.hpp"

#include "app/output/checksum.hpp"
#include "scene/text_file.hpp"

#include <fmt/core.h>

#include <fstream>

namespace isomarch {
namespace {

std::uint32_t checksum_of_file(const std::filesystem::path& path, std::uint32_t so_far) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  while (const size_t count = file.read(block.data(), std::ssize(block)).gcount()) {
    so_far = checksum_of({block.data(), count}, so_far);
  }
  return so_far;
}

}  // namespace

SceneFile::SceneFile(std::filesystem::path path, ReadOptions options)
    : path_(std::move(path)), options_(std::move(options)) {
  options_.files_used = &inputs_;
  first_ = load_scene(path_, options_);
  options_.files_used = nullptr;
  options_.ignore_stale_defines = true;  // A script may declare a param at some times only.
  options_.limits.seconds *= 4;          // It has passed the limit alone; from now on it shares the cores.
  if (first_->source.uses_time && !path_.empty()) text_ = read_text_file(path_);
  for (const std::filesystem::path& input : inputs_) checksum_ = checksum_of_file(input, checksum_);
  for (const auto& [name, value] : options_.defines) {
    checksum_ = checksum_of(fmt::format("{}={}\n", name, value), checksum_);
  }
}

ScenePtr SceneFile::at(double time) const {
  if (!first_->source.uses_time || time == options_.time) return first_;
  ReadOptions options = options_;
  options.time = time;
  if (path_.empty()) return load_scene(path_, options, &first_->framing);
  const auto scene = make_scene(parse_source(text_, path_, options), path_.parent_path());
  scene->framing = first_->framing;
  return scene;
}

bool SceneFile::reads(const std::filesystem::path& path) const {
  std::error_code missing;
  return std::ranges::any_of(inputs_, [&](const auto& input) { return equivalent(input, path, missing); });
}

}  // namespace isomarch
