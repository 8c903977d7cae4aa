#include "app/jobs/saved_work.hpp"

#include "app/formats/checksum.hpp"
#include "app/formats/picture_file.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

/// It follows the extension, so that no `*.png` takes such a frame for one of the animation.
constexpr const char* set_aside_mark = ".set-aside";

bool is_taken(const fs::path& path) {
  std::error_code missing;
  return exists(symlink_status(path, missing));
}

/// `wanted`, or "wanted-2", …, which it returns.
std::string rename_to_free_name(const fs::path& path, const std::string& wanted, const std::string& why) {
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}-{}", wanted, number);
  std::error_code error;
  fs::rename(path, name, error);
  if (!error) return name;
  throw std::runtime_error(fmt::format("{} {}, and cannot be set aside: {}", path.string(), why, error.message()));
}

bool is_of_this_version(const Fingerprint& fingerprint) {
  return fingerprint.fields.contains("version") && fingerprint.fields.at("version") == ISOMARCH_VERSION;
}

}  // namespace

bool SavedWork::is_set_aside(const fs::path& path) {
  return path.filename().string().find(set_aside_mark) != std::string::npos;
}

fs::path SavedWork::shelf_for(fs::path path, Fingerprint fingerprint) {
  fingerprint.frame_files.clear();
  return path += fmt::format("{}-{:08x}", set_aside_mark, checksum_of(fingerprint.to_text()));
}

void SavedWork::set_aside(const fs::path& path, const std::string& why,
                          const std::optional<Fingerprint>& fingerprint) const {
  const std::string wanted = fingerprint ? shelf_for(path, *fingerprint).string() : path.string() + set_aside_mark;
  const std::string name = rename_to_free_name(path, wanted, why);
  host_.on_warning(fmt::format("{} {}; it is set aside as {}{}", path.string(), why, name,
                               fingerprint && name == wanted ? ", where its own command will find it" : ""));
}

std::string SavedWork::staleness(const Fingerprint& theirs) const {
  for (const auto& [name, checksum] : scene_.as_they_are_now(theirs.frame_files)) {
    if (checksum != theirs.frame_files.at(name)) return fmt::format("was made before {} changed", quote(name));
  }
  return {};
}

void SavedWork::refuse_if_resuming(const fs::path& path, const std::string& why) const {
  if (!job_.resume) return;
  throw std::runtime_error(
      fmt::format("cannot resume: {} {}; without --resume the render starts afresh", path.string(), why));
}

std::optional<Fingerprint> SavedWork::claim(const fs::path& path, const Fingerprint& ours,
                                            const fs::path& stamp) const {
  const fs::path shelf = shelf_for(path, ours);
  const auto make_way = [&](const std::string& why, const std::optional<Fingerprint>& theirs, bool may_refuse) {
    if (may_refuse && !is_taken(shelf)) refuse_if_resuming(path, why);
    set_aside(path, why, theirs);
  };
  if (is_taken(path)) {
    try {
      Fingerprint theirs = Checkpoint(stamp.empty() ? path : path / stamp).fingerprint();
      // Its own files are judged below, against the disk.
      if (const std::string why = difference({theirs.fields, theirs.files, {}}, ours); !why.empty()) {
        make_way(why, theirs, is_of_this_version(theirs));
      } else if (const std::string stale = staleness(theirs); !stale.empty()) {
        set_aside(path, stale);
      } else {
        return theirs;
      }
    } catch (const Checkpoint::OfAnotherVersion& error) {
      make_way(error.what(), {}, false);
    } catch (const Checkpoint::Unusable& error) {
      make_way(error.what(), {}, true);
    }
    if (!is_taken(shelf)) host_.on_news("Starting afresh");
  }
  if (!is_taken(shelf)) return std::nullopt;
  fs::rename(shelf, path);
  host_.on_news(fmt::format("Found {}, which had been set aside", shelf.string()));
  return claim(path, ours, stamp);
}

bool SavedWork::resume(const fs::path& checkpoint, Fingerprint& ours, TiledRender& render) const {
  const std::optional<Fingerprint> theirs = claim(checkpoint, ours);
  if (!theirs) return false;
  try {
    Checkpoint(checkpoint).load(render);
  } catch (const Checkpoint::Unusable& error) {
    refuse_if_resuming(checkpoint, error.what());
    set_aside(checkpoint, error.what());
    return false;
  }
  ours.frame_files.insert(theirs->frame_files.begin(), theirs->frame_files.end());
  return true;
}

bool SavedWork::keep_picture(const fs::path& file, const Fingerprint& ours) {
  const std::optional<Fingerprint> theirs = read_fingerprint(file);
  if (!theirs) return true;
  std::string why = difference({theirs->fields, theirs->files, {}}, ours);
  if (!why.empty() && is_of_this_version(*theirs)) refuse_if_resuming(file, why);
  if (why.empty()) why = staleness(*theirs);
  if (why.empty()) return true;
  constexpr int most_named = 3;
  if (++pictures_set_aside_ <= most_named) {
    set_aside(file, why);
  } else {
    rename_to_free_name(file, file.string() + set_aside_mark, why);
    if (pictures_set_aside_ == most_named + 1) host_.on_warning("more frames are set aside likewise");
  }
  return false;
}

}  // namespace isomarch
