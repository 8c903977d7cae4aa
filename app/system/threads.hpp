#pragma once

#include <cstdint>
#include <optional>

namespace isomarch {

/// Those that this process may run on. On a farm they are far fewer than the machine has.
int usable_cores();

/// Lets the other threads go first.
void lower_priority_of_this_thread();

/// The C library then prints numbers and compares strings in the "C" locale, whatever the other threads use.
void use_plain_locale_on_this_thread();

/// The processor time that one thread has used, which any thread may read.
class ThreadClock {
 public:
  static ThreadClock of_this_thread();

  /// Nothing if the clock is of no thread, or of one that has ended.
  std::optional<double> seconds() const;

 private:
  std::intptr_t id_ = 0;  // No thread's clock has 0.
};

}  // namespace isomarch
