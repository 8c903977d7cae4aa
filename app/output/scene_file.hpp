#pragma once

#include "scene/scene.hpp"

namespace isomarch {

/// A scene file as it was when a job started, so that editing it meanwhile does not change a film halfway.
class SceneFile {
 public:
  /// Loads it at `options.time`. Throws a SceneError.
  SceneFile(std::filesystem::path path, ReadOptions options);

  const ScenePtr& first() const { return first_; }
  /// Any number of threads may call this at once.
  ScenePtr at(double time) const;

  /// Whether `path` is the scene file or one that it reads, under any name.
  bool reads(const std::filesystem::path& path) const;
  /// Of those files and of the `-D` values.
  std::uint32_t checksum() const { return checksum_; }

 private:
  std::filesystem::path path_;
  ReadOptions options_;
  std::vector<std::filesystem::path> inputs_;
  ScenePtr first_;
  std::string text_;
  std::uint32_t checksum_ = 0;
};

}  // namespace isomarch
