#pragma once

#include "app/device/device.hpp"
#include "kernels/cells/cells.h"
#include "scene/document/error.hpp"

#include <array>
#include <functional>

namespace isomarch {

/// Called between the launches of a long build with its step, from 1, and how much of that is done. Returns whether
/// the build is still wanted.
using BuildWatcher = std::function<bool(int step, double fraction)>;

/// Like a script that is stopped, a build that is no longer wanted ends in a SceneError.
struct BuildAbandoned : SceneError {
  BuildAbandoned() : SceneError({}, "building its cells was cancelled") {}
};

/// Launches the kernels that build cells, in work-groups of CHILDREN, and keeps their time.
class PacedLauncher {
 public:
  explicit PacedLauncher(Device device) : device_(std::move(device)) {}

  void watch(BuildWatcher watcher) { watcher_ = std::move(watcher); }
  void begin_build();
  void run(const cl::Kernel& kernel, size_t items);
  /// For a kernel that lacks only its last argument, a `Share`, and whose work-groups together read about `words`
  /// words.
  void run_paced(ArgumentCursor arguments, size_t groups, double words);
  /// Waits for the launches since the last call, and adds the time from the first to the last.
  void count_time();
  double milliseconds() const { return milliseconds_; }

 private:
  Device device_;
  BuildWatcher watcher_;
  int paced_steps_ = 0;
  cl::Event first_event_, last_event_;
  double milliseconds_ = 0;
};

inline size_t cell_count(const device::Grid& grid) { return size_t{grid.size_x} * grid.size_y * grid.size_z; }

/// Runs kernels/cells/skips.cl on a grid whose offsets count from the start of `pool`.
void find_skips(const Device& device, PacedLauncher& launcher, const cl::Kernel& kernel, const cl::Buffer& pool,
                const device::Grid& grid, std::array<DeviceBuffer, 2>& scratch);

}  // namespace isomarch
