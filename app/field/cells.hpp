#pragma once

#include "app/field/surveys.hpp"

#include <array>
#include <tuple>

namespace isomarch {

struct CellOptions {
  /// Without it every ray evaluates the whole scene at every step.
  bool prune = true;
  /// The pool grows up to this many bytes for tapes; past it, cells keep longer ones.
  size_t most_tape_bytes = size_t{3} << 30;
  /// Without it every build surveys the functions anew, as if their values had changed.
  bool keeps_surveys = true;
};

/// The size and place of the grid over a tape's bounded shapes.
device::Grid shape_grid(const Tape& tape);

/// A scene's objects on the device: its records, and the cells that the device builds over them.
class Cells {
 public:
  Cells(Device device, CellOptions options)
      : device_(std::move(device)), options_(options), launcher_(device_), surveys_(device_) {}

  void build(const Geometry& geometry, Programs& programs);

  void watch(BuildWatcher watcher) { launcher_.watch(std::move(watcher)); }
  const std::string& hint() const { return surveys_.hint(); }
  /// What a kernel that reads the cells takes: records, pool and grids.
  auto buffers() const { return std::tie(records_.get(), pool_.get(), grids_.get()); }
  size_t bytes() const;
  /// What the last build took on the device's clock.
  double build_milliseconds() const { return launcher_.milliseconds(); }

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

  Device device_;
  CellOptions options_;
  PacedLauncher launcher_;
  Surveys surveys_;
  DeviceBuffer records_, pool_, grids_, allotment_, nodes_;
  std::array<DeviceBuffer, 2> scratch_;
  cl::Program program_;
  cl::Kernel count_words_, allot_tapes_, scatter_words_, prune_, find_skips_;
  /// What the last build wanted, which is the best guess for the next.
  size_t tape_words_ = 0, node_count_ = 0;
};

}  // namespace isomarch
