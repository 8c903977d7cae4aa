#pragma once

#include "app/system/file_stamp.hpp"

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace isomarch {

/// What a file holds, once it is loaded: its text, an image, a mesh.
struct Asset {
  std::shared_ptr<const void> content;
  /// The memory that it takes.
  size_t bytes = 0;
  /// Of the file, as it was loaded. The cache sets it.
  FileStamp stamp{};
};

using AssetPtr = std::shared_ptr<const Asset>;

/// Shares assets between the evaluations of a scene, on any threads. An asset stays for as long as a scene uses it,
/// and then while it is among the last few megabytes loaded. So an animation with a file for each frame does not pile
/// them up.
class AssetCache {
 public:
  enum class Edits {
    /// A file that has changed is loaded again, as a viewer wants.
    Follow,
    /// It stays as it was loaded, so that editing it does not change an animation halfway.
    Ignore,
  };

  explicit AssetCache(Edits edits = Edits::Follow) : edits_(edits) {}

  /// `kind` tells apart the ways to load one file. Threads that ask for the same asset wait for one `load`.
  AssetPtr get(const std::filesystem::path& real_path, const std::string& kind, const std::function<Asset()>& load);

 private:
  struct Slot {
    std::mutex loading;
    std::weak_ptr<const Asset> asset;
    /// It was loaded so soon after a change that another could have got the same stamp.
    bool doubtful = false;
  };

  std::shared_ptr<Slot> slot_for(const std::filesystem::path& real_path, const std::string& kind);
  void keep_for_a_while(const AssetPtr& asset);

  const Edits edits_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<Slot>> slots_;
  size_t sweep_at_ = 0;
  std::deque<AssetPtr> recent_;
  size_t recent_bytes_ = 0;
};

}  // namespace isomarch
