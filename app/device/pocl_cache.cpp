#include "app/device/pocl_cache.hpp"

#include "app/device/kernel_cache.hpp"
#include "app/system/environment.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

namespace isomarch {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// Where PoCL looks.
fs::path cache_folder() {
  if (const char* chosen = std::getenv("POCL_CACHE_DIR")) return chosen;
  const fs::path caches = user_cache_folder();
  return (caches.empty() ? "/tmp" : caches) / "pocl" / "kcache";
}

/// What lies `depth` folders below `folder`. Other processes may be changing it, so nothing is an error.
Paths entries_at(const fs::path& folder, int depth) {
  Paths found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
    std::ranges::move(depth == 0 ? Paths{entry->path()} : entries_at(entry->path(), depth - 1),
                      std::back_inserter(found));
  }
  return found;
}

/// PoCL names them by a hash in the letters A to P. Nothing else is touched, wherever POCL_CACHE_DIR points.
Paths program_folders() {
  Paths folders = entries_at(cache_folder(), 1);
  std::erase_if(folders, [](const fs::path& folder) {
    const std::string name = folder.filename().string();
    return name.size() < 32 || name.find_first_not_of("ABCDEFGHIJKLMNOP") != std::string::npos;
  });
  return folders;
}

/// program.bc, and each KERNEL/GROUP-SIZE/KERNEL.so.
Paths binaries_in(const fs::path& program_folder) {
  Paths files = entries_at(program_folder, 2);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".so"; });
  files.push_back(program_folder / "program.bc");
  return files;
}

std::optional<std::string> contents(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  return (std::ostringstream() << file.rdbuf()).str();
}

/// 0 past the end.
template <class Number>
size_t number_at(std::string_view bytes, size_t offset) {
  Number number = 0;
  if (offset <= bytes.size() && bytes.size() - offset >= sizeof number)
    std::memcpy(&number, &bytes[offset], sizeof number);
  return number;
}

/// LLVM's bitcode is a row of blocks, each with its kind and its length in words. The last is the table of strings.
bool is_whole_bitcode(std::string_view bytes) {
  constexpr size_t string_table = 23;
  size_t at = 4;
  size_t kind = 0;
  for (; at < bytes.size(); at += 8 + 4 * number_at<std::uint32_t>(bytes, at + 4)) {
    kind = number_at<std::uint16_t>(bytes, at) >> 2 & 0xff;
  }
  return bytes.starts_with("BC\xc0\xde") && at == bytes.size() && kind == string_table;
}

/// A 64-bit ELF file ends with the headers of its sections, and the last section is a table of strings.
bool is_whole_library(std::string_view bytes) {
  constexpr size_t header_bytes = 64;
  constexpr size_t string_table = 3;
  const size_t end = number_at<std::uint64_t>(bytes, 40) + header_bytes * number_at<std::uint16_t>(bytes, 60);
  return bytes.starts_with("\177ELF") && end == bytes.size() &&
         number_at<std::uint32_t>(bytes, end - header_bytes + 4) == string_table;
}

/// The file that holds its checksum.
fs::path seal_of(fs::path file) { return file += ".isomarch"; }

/// Empty if there is none, or another process is writing it.
std::string read_seal(const fs::path& file) { return contents(seal_of(file)).value_or(""); }

void seal_new_files(const fs::path& program_folder) {
  for (const fs::path& file : binaries_in(program_folder)) {
    if (!read_seal(file).empty()) continue;
    if (const std::optional<std::string> bytes = contents(file)) std::ofstream(seal_of(file)) << digest(*bytes);
  }
}

/// A run that was cut off has sealed nothing, and a full disk cuts files short before they are sealed. So the
/// structure is checked as well.
void remove_damaged(const fs::path& program_folder) {
  for (const fs::path& file : binaries_in(program_folder)) {
    const std::optional<std::string> bytes = contents(file);
    if (!bytes) continue;
    const std::string seal = read_seal(file);
    const bool is_whole = file.extension() == ".bc" ? is_whole_bitcode(*bytes) : is_whole_library(*bytes);
    if (is_whole && (seal.empty() || seal == digest(*bytes))) continue;
    std::error_code ignored;
    fs::remove(seal_of(file), ignored);
    fs::remove(file, ignored);
  }
}

/// PoCL touches this file whenever it builds the folder's program, which is how to tell which folder that is.
fs::file_time_type last_use(const fs::path& program_folder) {
  std::error_code ignored;
  return last_write_time(program_folder / "last_accessed", ignored);
}

Paths recall(const std::string& key) {
  const KernelCache::Binary record = KernelCache().load(key).value_or(KernelCache::Binary());
  std::istringstream text({record.begin(), record.end()});
  return {std::istream_iterator<fs::path>(text), {}};
}

void remember(const std::string& key, const Paths& folders) {
  std::ostringstream text;
  std::ranges::copy(folders, std::ostream_iterator<fs::path>(text, "\n"));
  KernelCache().store(key, {text.view().begin(), text.view().end()});
}

/// PoCL compiles a kernel when it is first launched, so a folder is complete only when the process ends.
void seal_at_exit(const Paths& folders) {
  static std::mutex mutex;
  static std::set<fs::path> pending;
  const std::scoped_lock lock(mutex);
  if (pending.empty() && !folders.empty()) {
    const auto seal_pending = [] {
      const std::scoped_lock last_lock(mutex);
      std::ranges::for_each(pending, seal_new_files);
    };
    std::atexit(seal_pending);
    std::at_quick_exit(seal_pending);
  }
  pending.insert(folders.begin(), folders.end());
}

}  // namespace

void with_sound_pocl_cache(const std::string& recipe, const std::function<void()>& build) {
  const std::string key = cache_folder().string() + "\n" + recipe;
  const Paths known = recall(key);
  const auto candidates = [&] { return known.empty() ? program_folders() : known; };
  std::map<fs::path, fs::file_time_type> earlier_use;
  for (const fs::path& folder : candidates()) {
    remove_damaged(folder);
    earlier_use[folder] = last_use(folder);
  }
  build();
  Paths used = candidates();
  std::erase_if(used, [&](const fs::path& folder) {
    return earlier_use.contains(folder) && earlier_use[folder] == last_use(folder);
  });
  if (used != known) remember(key, used);
  seal_at_exit(used);
}

}  // namespace isomarch
