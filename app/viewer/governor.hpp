#pragma once

#include "app/render/shot.hpp"

namespace isomarch {

/// Decides from measured times how much quality a moving view must give up to stay smooth.
class Governor {
 public:
  /// The longest that the device may take for a painting of a moving view.
  static constexpr double painting_seconds = 0.025;

  /// `wanted`, at a lower resolution if it has more than `most_pixels`.
  static Shot resting_shot(const Shot& wanted, size_t most_pixels);
  /// The shot whose first sample stands in for `wanted` while the view moves: `wanted` itself on a fast device.
  Shot moving_shot(const Shot& wanted) const;
  /// One sample of this many pixels took this long.
  void record(Mode mode, size_t pixels, double seconds);

 private:
  /// The share of each side that fits into a painting; 0 if the mode has not been measured.
  double affordable_scale(Mode mode, const glm::ivec2& size) const;

  std::array<double, mode_names.size()> seconds_per_pixel_{};
};

}  // namespace isomarch
