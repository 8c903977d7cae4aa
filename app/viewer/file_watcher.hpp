#pragma once

#include "app/system/file_stamp.hpp"

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace isomarch {

/// Tells when a file is written, replaced, removed or created. It looks at paths many times a second, which unlike
/// notifications also follows saves by rename, symbolic links, folders that vanish, and network drives.
class FileWatcher {
 public:
  /// `changed` is called on the watcher's own thread.
  explicit FileWatcher(std::function<void()> changed);

  /// Replaces the list. A file that is new to it counts as changed if it was written after `read_at`.
  void watch(const std::vector<std::filesystem::path>& files, std::chrono::system_clock::time_point read_at);

 private:
  bool renew_stamps();
  void run(const std::stop_token& stop);

  std::function<void()> changed_;
  std::mutex mutex_;
  std::map<std::filesystem::path, FileStamp> stamps_;
  std::jthread thread_;
};

}  // namespace isomarch
