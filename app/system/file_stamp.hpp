#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace isomarch {

/// Tells the versions of a file apart without reading it. All is 0 for a missing file.
struct FileStamp {
  std::int64_t inode = 0;
  std::int64_t size = 0;
  std::chrono::nanoseconds changed{0};

  static FileStamp of(const std::filesystem::path& file);

  bool operator==(const FileStamp&) const = default;
  bool exists() const { return *this != FileStamp(); }
  /// Files are dated by a coarse clock, so this also holds for a change just before `moment`.
  bool may_be_newer_than(std::chrono::system_clock::time_point moment) const;
};

}  // namespace isomarch
