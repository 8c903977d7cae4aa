#pragma once

#include <pthread.h>

#include <ctime>
#include <optional>

namespace isomarch::lua {

/// The processor time that one thread has used, which any thread may read.
class ThreadClock {
 public:
  static ThreadClock of_this_thread() {
    ThreadClock clock;
    if (clockid_t id{}; pthread_getcpuclockid(pthread_self(), &id) == 0) clock.id_ = id;
    return clock;
  }

  /// Nothing if the clock is of no thread, or of one that has ended.
  std::optional<double> seconds() const {
    timespec used{};
    if (id_ == no_thread || clock_gettime(id_, &used) != 0) return {};
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
  }

 private:
  static constexpr clockid_t no_thread = CLOCK_REALTIME;
  clockid_t id_ = no_thread;
};

}  // namespace isomarch::lua
