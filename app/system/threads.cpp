#include "app/system/threads.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#include <clocale>
#include <ctime>
#include <tuple>

namespace isomarch {

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// On Linux this lowers the thread alone, though POSIX has it lower the process.
void lower_priority_of_this_thread() { std::ignore = nice(10); }

void use_plain_locale_on_this_thread() {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  uselocale(plain);
}

ThreadClock ThreadClock::of_this_thread() {
  ThreadClock clock;
  if (clockid_t id{}; pthread_getcpuclockid(pthread_self(), &id) == 0) clock.id_ = id;
  return clock;
}

std::optional<double> ThreadClock::seconds() const {
  timespec used{};
  if (id_ == 0 || clock_gettime(static_cast<clockid_t>(id_), &used) != 0) return {};
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

}  // namespace isomarch
