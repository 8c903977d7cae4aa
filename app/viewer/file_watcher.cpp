#include "app/viewer/file_watcher.hpp"

#include <utility>

namespace isomarch {

using namespace std::chrono_literals;

FileWatcher::FileWatcher(std::function<void()> changed)
    : changed_(std::move(changed)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void FileWatcher::watch(const std::vector<std::filesystem::path>& files,
                        std::chrono::system_clock::time_point read_at) {
  const std::scoped_lock lock(mutex_);
  std::map<std::filesystem::path, FileStamp> stamps;
  for (const std::filesystem::path& file : files) {
    if (const auto known = stamps_.find(file); known != stamps_.end()) {
      stamps.insert(*known);
      continue;
    }
    const FileStamp stamp = FileStamp::of(file);
    stamps[file] = stamp.may_be_newer_than(read_at) ? FileStamp() : stamp;
  }
  stamps_ = std::move(stamps);
}

bool FileWatcher::renew_stamps() {
  bool differs = false;
  for (auto& [file, stamp] : stamps_) {
    const FileStamp earlier = std::exchange(stamp, FileStamp::of(file));
    differs |= earlier != stamp;
  }
  return differs;
}

void FileWatcher::run(const std::stop_token& stop) {
  std::condition_variable_any sleeper;
  std::unique_lock lock(mutex_);
  bool being_written = false;
  while (!stop.stop_requested()) {
    // A long list is looked at less often, so that the cost at rest stays the same.
    const auto pause = being_written ? 5ms : 25ms + 2ms * static_cast<int>(stamps_.size());
    sleeper.wait_for(lock, stop, pause, [] { return false; });
    // Waiting for one look without a change keeps half-written files from showing as errors.
    const bool was_being_written = std::exchange(being_written, renew_stamps());
    if (!was_being_written || being_written) continue;
    lock.unlock();
    changed_();
    lock.lock();
  }
}

}  // namespace isomarch
