#pragma once

#include "app/jobs/fingerprint.hpp"
#include "scene/assets/resolver.hpp"
#include "scene/scene.hpp"

namespace isomarch {

/// A scene and its files as a job first read them, so that editing them meanwhile does not change an animation halfway.
/// Any number of threads may use it at once.
class SceneFile {
 public:
  /// Loads it at `options.time`. Throws a SceneError.
  SceneFile(std::filesystem::path path, ReadOptions options);

  const ScenePtr& first() const { return first_; }
  ScenePtr at(double time) const;

  /// Whether `path` is the scene file or one that it reads at first, under any name.
  bool reads(const std::filesystem::path& path) const;

  /// Of the scene file, the `-D` values and the files read at first, for a picture of this moment.
  Fingerprint fingerprint(double time) const;
  /// Adds what `scene`, which came from `at`, has read besides.
  void add_frame_files(const Scene& scene, Fingerprint& fingerprint) const;
  /// The same files, with the checksums that this job would find for them.
  Fingerprint::Files as_they_are_now(Fingerprint::Files files) const;

 private:
  struct Version {
    FileStamp stamp;
    std::string checksum;
  };

  /// Throws if the job has already used other contents of the file.
  std::string checksum_of_input(const SceneInput& input) const;

  std::filesystem::path path_;
  ReadOptions options_;
  std::string text_;
  ScenePtr first_;
  Fingerprint fingerprint_;

  mutable std::mutex mutex_;
  mutable std::map<std::string, Version> versions_;
};

/// Whether `path` is a file that `scene` has read, under any name.
bool is_input_of(const Scene& scene, const std::filesystem::path& path);

}  // namespace isomarch
