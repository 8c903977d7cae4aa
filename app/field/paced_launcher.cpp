#include "app/field/paced_launcher.hpp"

#include "app/device/pacer.hpp"
#include "app/device/stride.hpp"

namespace isomarch {

using namespace device;

void PacedLauncher::begin_build() {
  milliseconds_ = 0;
  paced_steps_ = 0;
  first_event_ = {};
}

void PacedLauncher::count_time() {
  if (first_event_() != nullptr) milliseconds_ += milliseconds_between(std::exchange(first_event_, {}), last_event_);
}

void PacedLauncher::run(const cl::Kernel& kernel, size_t items) {
  last_event_ = device_.run(kernel, items, CHILDREN);
  if (first_event_() == nullptr) first_event_ = last_event_;
}

void PacedLauncher::run_paced(ArgumentCursor arguments, size_t groups, double words) {
  // For each compute unit: what it reads in a few milliseconds, and the groups that keep it busy.
  const DeviceInfo& info = device_.info;
  const double least_words = (info.gpu ? 32768.0 : 4096.0) * info.compute_units;
  const size_t least_groups = size_t{info.gpu ? 16U : 2U} * info.compute_units;
  const size_t least =
      std::max(least_groups, static_cast<size_t>(static_cast<double>(groups) * least_words / (words + 1)));
  if (least >= groups) {
    return run(arguments.finish(Share{0, 1, static_cast<uint>(groups)}), groups * CHILDREN);
  }

  ++paced_steps_;
  Pacer pacer(least);
  for (Share share{0, static_cast<uint>(golden_stride(groups)), static_cast<uint>(groups)}; share.first < groups;) {
    const size_t count = std::min(pacer.allowance(groups), groups - share.first);
    const Clock::time_point start = Clock::now();
    run(arguments.finish(share), count * CHILDREN);
    pacer.record(count, seconds_taken(milliseconds_between(last_event_, last_event_), start), false);
    share.first += count;
    if (watcher_ && !watcher_(paced_steps_, 1.0 * share.first / share.groups)) throw BuildAbandoned();
  }
}

void find_skips(const Device& device, PacedLauncher& launcher, const cl::Kernel& kernel, const cl::Buffer& pool,
                const Grid& grid, std::array<DeviceBuffer, 2>& scratch) {
  for (DeviceBuffer& buffer : scratch) buffer.reserve(device, cell_count(grid) * sizeof(cl_ulong));
  for (int axis = 0; axis < 3; ++axis) {
    bind_arguments(kernel, pool, grid, axis, scratch.at((axis + 1) % 2).get(), scratch.at(axis % 2).get());
    launcher.run(kernel, cell_count(grid));
  }
}

}  // namespace isomarch
