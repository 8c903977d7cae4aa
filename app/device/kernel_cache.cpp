#include "app/device/kernel_cache.hpp"

#include "app/system/environment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

namespace isomarch {

namespace fs = std::filesystem;

std::string digest(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>()(bytes)); }

namespace {

/// A file starts with this, since drivers crash on damaged binaries.
std::string seal(const std::string& recipe, std::string_view binary) { return digest(digest(recipe) + digest(binary)); }

}  // namespace

fs::path KernelCache::default_folder() {
  const fs::path caches = user_cache_folder();
  return caches.empty() ? caches : caches / "isomarch";
}

fs::path KernelCache::path_of(const std::string& recipe) const { return folder_ / (digest(recipe) + ".kernel"); }

std::optional<KernelCache::Binary> KernelCache::load(const std::string& recipe) const {
  if (folder_.empty()) return std::nullopt;
  const fs::path path = path_of(recipe);
  std::ifstream file(path, std::ios::binary);
  std::string stored_seal;
  std::ostringstream rest;
  if (!std::getline(file, stored_seal) || !(rest << file.rdbuf()) || stored_seal != seal(recipe, rest.view()))
    return std::nullopt;
  std::error_code ignored;
  last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return Binary(rest.view().begin(), rest.view().end());
}

void KernelCache::store(const std::string& recipe, const Binary& binary) const {
  if (folder_.empty()) return;
  std::error_code error;
  create_directories(folder_, error);
  const std::string bytes(binary.begin(), binary.end());
  const fs::path unfinished = folder_ / fmt::format("{}.kernel", std::random_device()());
  std::ofstream(unfinished, std::ios::binary) << seal(recipe, bytes) << '\n' << bytes;
  fs::rename(unfinished, path_of(recipe), error);

  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (fs::directory_iterator entry(folder_, error); entry != fs::directory_iterator(); entry.increment(error)) {
    if (entry->path().extension() == ".kernel") files.emplace_back(entry->last_write_time(error), entry->path());
  }
  std::ranges::sort(files, std::greater());
  for (size_t i = most_files_; i < files.size(); ++i) fs::remove(files[i].second, error);
}

}  // namespace isomarch
