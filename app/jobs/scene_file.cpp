#include "app/jobs/scene_file.hpp"

#include "app/formats/checksum.hpp"
#include "scene/assets/text_file.hpp"

#include <fmt/core.h>

#include <fstream>

namespace isomarch {
namespace {

constexpr const char* missing_file = "missing";

std::string checksum_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  std::uint32_t checksum = 0;
  while (const size_t count = file.read(block.data(), std::ssize(block)).gcount()) {
    checksum = checksum_of({block.data(), count}, checksum);
  }
  return fmt::format("{:08x}", checksum);
}

}  // namespace

SceneFile::SceneFile(std::filesystem::path path, ReadOptions options)
    : path_(std::move(path)), options_(std::move(options)), text_(path_.empty() ? "" : read_text_file(path_)) {
  options_.cache = std::make_shared<AssetCache>(AssetCache::Edits::Ignore);
  first_ = load_scene(path_, options_);
  options_.ignore_stale_defines = true;  // A script may declare a param at some times only.

  fingerprint_.fields["scene"] = fmt::format("{:08x}", checksum_of(text_));
  if (!first_->source.uses_time) text_ = std::string();
  for (const auto& [name, value] : options_.defines) fingerprint_.fields["-D " + name] = value;
  add_frame_files(*first_, fingerprint_);
  std::swap(fingerprint_.files, fingerprint_.frame_files);
}

ScenePtr SceneFile::at(double time) const {
  if (!first_->source.uses_time || time == options_.time) return first_;
  ReadOptions options = options_;
  options.time = time;
  if (path_.empty()) return load_scene(path_, options, &first_->framing);
  const auto scene = make_scene(parse_source(text_, path_, options));
  scene->framing = first_->framing;
  // Now, while the files are surely those that were loaded, and on this thread, which keeps no device waiting.
  for (const SceneInput& input : scene->source.resolver->inputs()) checksum_of_input(input);
  return scene;
}

bool SceneFile::reads(const std::filesystem::path& path) const {
  std::error_code missing;
  return equivalent(path_, path, missing) || is_input_of(*first_, path);
}

Fingerprint SceneFile::fingerprint(double time) const {
  Fingerprint fingerprint = fingerprint_;
  fingerprint.fields["--time"] = fmt::format("{}", first_->source.uses_time ? time : options_.time);
  return fingerprint;
}

void SceneFile::add_frame_files(const Scene& scene, Fingerprint& fingerprint) const {
  for (const SceneInput& input : scene.source.resolver->inputs()) {
    const std::string checksum = checksum_of_input(input);
    const auto at_first = fingerprint.files.find(input.name);
    if (at_first == fingerprint.files.end() || at_first->second != checksum) {
      fingerprint.frame_files[input.name] = checksum;
    }
  }
}

Fingerprint::Files SceneFile::as_they_are_now(Fingerprint::Files files) const {
  Resolver resolver(path_, options_.allowed_folders);
  for (auto& [name, checksum] : files) {
    try {
      checksum = checksum_of_input(resolver.resolve(name, {}));
    } catch (const SceneError&) {
      checksum = "unreadable";
    }
  }
  return files;
}

std::string SceneFile::checksum_of_input(const SceneInput& input) const {
  if (std::error_code ignored; !input.stamp.exists() || is_other(status(input.real_path, ignored))) return missing_file;
  {
    const std::scoped_lock lock(mutex_);
    const auto known = versions_.find(input.real_path);
    if (known != versions_.end() && known->second.stamp == input.stamp) return known->second.checksum;
  }
  const Version version{input.stamp, checksum_of_file(input.real_path)};
  const FileStamp now = FileStamp::of(input.real_path);
  if (!now.exists()) return "removed";
  const std::scoped_lock lock(mutex_);
  Version& used = versions_.try_emplace(input.real_path, version).first->second;
  if (now != input.stamp || used.checksum != version.checksum) {
    throw SceneError({std::make_shared<std::string>(input.path.string())},
                     "it changed during the render; run the command again");
  }
  used = version;  // It may only have been touched.
  return version.checksum;
}

bool is_input_of(const Scene& scene, const std::filesystem::path& path) {
  std::error_code missing;
  return exists(path, missing) && std::ranges::any_of(scene.source.resolver->inputs(), [&](const SceneInput& input) {
           return equivalent(input.path, path, missing);
         });
}

}  // namespace isomarch
