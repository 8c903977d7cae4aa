#include "app/device/pacer.hpp"

#include <algorithm>
#include <utility>

namespace isomarch {

size_t Pacer::allowance(size_t pixels_in_pass) const {
  constexpr double target_seconds = 0.04;
  const double slowest = std::max(last_pass_, this_pass_);
  if (slowest == 0) return least_work_;
  // Until it has seen every row, the rest of the picture may be far slower than the sky above it.
  const size_t growth =
      last_pass_ > 0 ? 4 * std::max(last_work_, pixels_in_pass) : std::min(2 * last_work_, 8 * least_work_);
  return std::max(std::min(static_cast<size_t>(target_seconds / slowest), growth), least_work_);
}

void Pacer::record(size_t work, double seconds, bool ends_pass) {
  // A short launch is mostly overhead, so it counts as one that could have been several times larger.
  constexpr double overhead = 0.005;
  const double cost = seconds < overhead ? seconds * seconds / overhead : seconds;
  this_pass_ = std::max({this_pass_, cost / static_cast<double>(work), 1e-12});
  last_work_ = work;
  if (ends_pass) last_pass_ = std::exchange(this_pass_, 0);
}

}  // namespace isomarch
