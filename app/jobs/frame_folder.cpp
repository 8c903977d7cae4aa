#include "app/jobs/frame_folder.hpp"

#include "app/system/whole_file.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

constexpr const char* stamp_name = "fingerprint";

std::string mark_name(const Job& job) {
  return fmt::format("wanted-{}..{}", job.frames.front().number, job.frames.back().number);
}

/// The first and last frame, if `entry` is a mark.
std::optional<std::pair<int, int>> marked_range(const fs::path& entry) {
  std::pair<int, int> range;
  if (std::sscanf(entry.filename().c_str(), "wanted-%10d..%10d", &range.first, &range.second) != 2) return {};
  return range;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

void remove_if_without_frames(const fs::path& folder) {
  std::error_code ignored;
  const auto is_bookkeeping = [](const fs::path& entry) {
    return entry.filename() == stamp_name || marked_range(entry);
  };
  if (is_directory(folder, ignored) && std::ranges::all_of(entries_of(folder), is_bookkeeping)) {
    remove_all(folder, ignored);
  }
}

}  // namespace

FrameFolder::FrameFolder(const Job& job, Fingerprint fingerprint, const SavedWork& saved)
    : path_(Checkpoint::name_for(job.output)),
      first_(job.frames.front().number),
      last_(job.frames.back().number),
      fingerprint_(std::move(fingerprint)),
      saved_(saved) {
  remove_if_without_frames(path_);
  if (!saved.claim(path_, fingerprint_, stamp_name)) {
    create_directory(path_);
    Checkpoint(path_ / stamp_name).save(fingerprint_);
  }
  write_whole_file(path_ / mark_name(job), "");
}

FrameFolder::~FrameFolder() { remove_if_without_frames(path_); }

bool FrameFolder::awaits(const Job& job, const Fingerprint& fingerprint) {
  const fs::path path = Checkpoint::name_for(job.output);
  return std::ranges::any_of(std::array{path, SavedWork::shelf_for(path, fingerprint)}, [&](const fs::path& folder) {
    try {
      return difference(Checkpoint(folder / stamp_name).fingerprint(), fingerprint).empty() &&
             exists(folder / mark_name(job));
    } catch (const Checkpoint::Unusable&) {
      return false;
    }
  });
}

void FrameFolder::finish() {
  const std::vector<fs::path> entries = entries_of(path_);
  std::optional<std::pair<int, int>> unfinished;
  for (const fs::path& entry : entries) {
    const auto range = marked_range(entry);
    if (range && first_ <= range->first && range->second <= last_) {
      fs::remove(entry);
    } else if (range) {
      unfinished = range;
    }
  }
  if (unfinished) {
    return saved_.set_aside(
        path_, fmt::format("holds the unfinished frames {}..{}", unfinished->first, unfinished->second), fingerprint_);
  }
  for (const fs::path& entry : entries) {
    if (!SavedWork::is_set_aside(entry)) remove_all(entry);
  }
  if (!fs::is_empty(path_)) saved_.set_aside(path_, "holds the frames that were out of date");
}

}  // namespace isomarch
