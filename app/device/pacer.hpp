#pragma once

#include "app/system/clock.hpp"

#include <cstddef>

namespace isomarch {

/// By the device's clock, or for a driver that has none by the wall clock, which also counts its late compiling.
inline double seconds_taken(double device_milliseconds, Clock::time_point start) {
  return device_milliseconds > 0 ? device_milliseconds / 1000 : seconds_since(start);
}

/// Sizes launches so that each takes a few tens of milliseconds: long enough to be efficient, and far too short for a
/// display's watchdog. Work is counted in any unit, such as samples of single pixels.
class Pacer {
 public:
  /// Less than `least_work` would leave the device idle, and take as long.
  explicit Pacer(size_t least_work) : least_work_(least_work) {}

  /// Forgets the speed, as for a new scene, camera or tile: what was sky may now be a fractal.
  void reset() { *this = Pacer(least_work_); }
  /// The work for the next launch.
  size_t allowance(size_t pixels_in_pass) const;
  /// `ends_pass` says that every pixel has now been seen since the last such call.
  void record(size_t work, double seconds, bool ends_pass);

 private:
  size_t least_work_;
  /// Seconds for a unit of work in the slowest launch: of the last whole pass, and of this one so far.
  double last_pass_ = 0;
  double this_pass_ = 0;
  size_t last_work_ = 0;
};

}  // namespace isomarch
