#pragma once

#include "app/jobs/saved_work.hpp"

namespace isomarch {

/// Where a video's frames wait until it is whole. Runs of one fingerprint share the frames. Each leaves a mark with
/// its range, so that a run of a few frames does not delete those that the whole animation still needs.
class FrameFolder {
 public:
  /// Claims the folder of `job`, or makes it.
  FrameFolder(const Job& job, Fingerprint fingerprint, const SavedWork& saved);
  /// However the job ends, a folder without frames does not stay.
  ~FrameFolder();

  /// Whether this very job was begun and not finished.
  static bool awaits(const Job& job, const Fingerprint& fingerprint);

  std::filesystem::path pattern() const { return path_ / "######.png"; }
  /// Once the video is whole: deletes the folder, or sets it aside if it holds other work too.
  void finish();

 private:
  const std::filesystem::path path_;
  const int first_, last_;
  const Fingerprint fingerprint_;
  const SavedWork& saved_;
};

}  // namespace isomarch
