#include "scene/assets/resolver.hpp"

#include "scene/assets/text_file.hpp"
#include "scene/document/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

/// Also follows a link to nothing, so that a refusal does not tell whether a file outside exists. Empty if it fails.
fs::path real_path_of(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::current_path() / path, error);
  std::error_code missing;
  for (int links = 0; !error && is_symlink(real, missing); ++links) {
    if (links == most_links) return {};
    real = fs::weakly_canonical(real.parent_path() / read_symlink(real, missing), error);
  }
  return error ? fs::path() : real;
}

bool lies_in(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Ready to be pasted into a shell.
std::string option_to_allow(const fs::path& folder) {
  const std::string text = folder.string();
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("/._+-", c) != nullptr; };
  if (std::ranges::all_of(text, is_plain)) return "--allow-read " + text;
  std::string word;
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return fmt::format("--allow-read '{}'", word);
}

}  // namespace

Resolver::Resolver(const fs::path& scene, const std::vector<fs::path>& allowed_folders,
                   std::shared_ptr<AssetCache> cache)
    : folder_(scene.parent_path()), cache_(cache ? std::move(cache) : std::make_shared<AssetCache>()) {
  const auto allow = [&](const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::current_path(error) / folder, error);
    if (!error) real_folders_.push_back(real.has_filename() ? real : real.parent_path());
  };
  allow(folder_);
  std::ranges::for_each(allowed_folders, allow);
}

SceneInput Resolver::locate_from_scene(const fs::path& name) const {
  const fs::path normal = name.lexically_normal();
  return {normal, folder_ / normal, real_path_of(folder_ / normal)};
}

SceneInput Resolver::locate(std::string_view name, const Place& place) const {
  constexpr size_t longest_name = 4096;
  if (name.find('\0') != std::string::npos || name.size() > longest_name) {
    throw SceneError(place, quote(name) + " can name no file, inside or outside the scene's folder");
  }
  fs::path naming_file;
  if (place.file) {
    const std::scoped_lock lock(mutex_);
    if (const auto credit = credits_.find({to_string(place), std::string(name)}); credit != credits_.end()) {
      naming_file = credit->second;
    } else if (const auto input = input_at_path_.find(*place.file); input != input_at_path_.end()) {
      naming_file = inputs_[input->second].name;
    }
  }
  return locate_from_scene(naming_file.parent_path() / name);
}

bool Resolver::allows(const SceneInput& file) const {
  return std::ranges::any_of(real_folders_, [&](const fs::path& folder) { return lies_in(file.real_path, folder); });
}

SceneInput Resolver::admit(SceneInput file, const Place& place) {
  const std::string name = quote(file.name.string());
  if (file.real_path.empty()) {
    throw SceneError(place, fmt::format("cannot read {}: its path is too long, forbidden or a loop of links", name));
  }
  if (!allows(file)) {
    const bool seems_inside = file.name.is_relative() && !lies_in(file.name, "..");
    throw SceneError(place, fmt::format("{} is outside the scene's folder{}; to let the scene read it, add {}", name,
                                        seems_inside ? ", through a symbolic link" : "",
                                        option_to_allow(file.real_path.parent_path())));
  }
  file.stamp = FileStamp::of(file.real_path);
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = input_at_path_.try_emplace(file.path.string(), inputs_.size());
  if (is_new) {
    if (inputs_.size() == limits::files) {
      input_at_path_.erase(known);
      throw SceneError(place, fmt::format("the scene passes the limit of {} files", limits::files));
    }
    inputs_.push_back(file);
  } else if (!file.stamp.exists()) {
    inputs_[known->second] = file;
  }
  if (std::error_code ignored; file.stamp.exists() && !is_regular_file(file.real_path, ignored)) {
    throw SceneError(place, fmt::format("cannot read {}: it is no file", name));
  }
  return file;
}

SceneInput Resolver::resolve(std::string_view name, const Place& place) { return admit(locate(name, place), place); }

SceneInput Resolver::search(std::string_view name, const Place& place) {
  SceneInput beside = resolve(name, place);
  if (beside.stamp.exists()) return beside;
  SceneInput from_scene = locate_from_scene(name);
  if (!allows(from_scene)) return beside;
  from_scene = admit(from_scene, place);
  return from_scene.stamp.exists() ? from_scene : beside;
}

void Resolver::credit(std::string_view name, const Place& place, const SceneInput& origin) {
  const std::scoped_lock lock(mutex_);
  credits_[{to_string(place), std::string(name)}] = origin.name;
}

AssetPtr Resolver::load_asset(const SceneInput& file, const std::string& kind, const std::function<Asset()>& read) {
  AssetPtr asset = cache_->get(file.real_path, kind, read);
  const std::scoped_lock lock(mutex_);
  inputs_[input_at_path_.at(file.path.string())].stamp = asset->stamp;
  // A script could otherwise fill the memory with files that it has long dropped.
  if (asset_bytes_ < limits::file_bytes && assets_.insert(asset).second) asset_bytes_ += asset->bytes;
  return asset;
}

std::shared_ptr<const std::string> Resolver::load_text(const SceneInput& file) {
  return load<std::string>(file, "text", [&] {
    const auto text = std::make_shared<std::string>(read_text_file(file.path));
    return Asset{text, text->size()};
  });
}

std::vector<SceneInput> Resolver::inputs() const {
  const std::scoped_lock lock(mutex_);
  return inputs_;
}

}  // namespace isomarch
