#pragma once

#include "app/jobs/job.hpp"
#include "app/system/lock_file.hpp"

namespace isomarch {

/// Keeps other runs from an output, until this one ends in any way. Of numbered files it holds only the run's own, so
/// that shards can work side by side: each number is a slot of a hidden lock file.
/// Where there can be no lock, as for a stream or on some network drives, it does nothing.
class OutputLock {
 public:
  /// Throws if another run has the output, or one of these frames. `output` may be empty.
  OutputLock(std::filesystem::path output, const std::vector<JobFrame>& frames);

  /// Call it before each frame is begun. A long shard's are not all taken at the start, which would take the kernel
  /// quadratic time.
  void take(int frame) const { take(frame, frame); }

 private:
  void take(int first, int last) const;

  std::filesystem::path output_;
  std::optional<LockFile> file_;
};

}  // namespace isomarch
