#pragma once

#include "app/field/scene_prelude.hpp"
#include "kernels/cells/cells.h"

#include <array>
#include <functional>
#include <tuple>

namespace isomarch {

struct CellOptions {
  /// Without it every ray evaluates the whole scene at every step.
  bool prune = true;
  /// The pool grows up to this many bytes for tapes; past it, cells keep longer ones.
  size_t most_tape_bytes = size_t{3} << 30;
};

/// Called between the launches of a long build with its step, from 1, and how much of that is done. Returns whether
/// the build is still wanted.
using BuildWatcher = std::function<bool(int step, double fraction)>;

/// Like a script that is stopped, a build that is no longer wanted ends in a SceneError.
struct BuildAbandoned : SceneError {
  BuildAbandoned() : SceneError({}, "building its cells was cancelled") {}
};

/// The size and place of the grid over a tape's bounded shapes.
device::Grid shape_grid(const Tape& tape);

/// A scene's objects on the device: its records, and the cells that the device builds over them.
class Cells {
 public:
  Cells(Device device, CellOptions options) : device_(std::move(device)), options_(options) {}

  void build(const Geometry& geometry, Programs& programs);

  void watch(BuildWatcher watcher) { watcher_ = std::move(watcher); }
  /// What a kernel that reads the cells takes: records, pool and grids.
  auto buffers() const { return std::tie(records_.get(), pool_.get(), grids_.get()); }
  size_t bytes() const;
  /// What the last build took on the device's clock.
  double build_milliseconds() const { return build_milliseconds_; }

 private:
  /// Where one tape's fixed parts lie in the pool. `levels` runs from the largest cubes to those of 4³ cells.
  struct Plan {
    const Tape* tape = nullptr;
    device::Grid grid{};
    device::Span root{};
    unsigned outer = 0;
    std::vector<device::Level> levels{};

    /// About how many words the tapes of a level's cubes have together, if the pool has room for them.
    double words_in(const device::Level& level) const;
  };

  Plan plan(const Tape& tape, double band, unsigned& pool_words) const;
  void load_kernels(const Features& features, Programs& programs);
  /// Returns what it wanted of the pool and of the nodes.
  device::Allotment fill(const std::vector<Plan>& plans, device::Allotment allotment);
  void bin(const device::Grid& grid, const device::Level& parents, const device::Level& children, double words);
  void prune(const Plan& plan, int first_node, size_t count, double words);
  void find_skips(const device::Grid& grid);
  void run(const cl::Kernel& kernel, size_t items);
  /// For a kernel that lacks only its last argument, a `Share`, and whose work-groups together read about `words`
  /// words.
  void run_paced(ArgumentCursor arguments, size_t groups, double words);

  Device device_;
  CellOptions options_;
  BuildWatcher watcher_;
  int paced_steps_ = 0;
  DeviceBuffer records_, pool_, grids_, allotment_, nodes_;
  std::array<DeviceBuffer, 2> scratch_;
  cl::Program program_;
  cl::Kernel count_words_, allot_tapes_, scatter_words_, prune_, find_skips_;
  cl::Event first_event_, last_event_;
  double build_milliseconds_ = 0;
  /// What the last build wanted, which is the best guess for the next.
  size_t tape_words_ = 0, node_count_ = 0;
};

}  // namespace isomarch
