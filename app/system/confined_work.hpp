#pragma once

#include <functional>
#include <string>

namespace isomarch {

struct Confinement {
  /// Of the processor's time, so that a busy machine changes no outcome.
  int seconds = 0;
  /// On top of what the process has already.
  size_t bytes = 0;
};

struct ConfinedResult {
  enum class Ending {
    Finished,
    OutOfTime,
    /// It threw, or ran out of memory or stack.
    Crashed,
  };

  Ending ending = Ending::Finished;
  std::string output{};
};

/// Runs `work` in a copy of this process, and waits for what it returns. The copy has only the calling thread and no
/// open files, so `work` may allocate, but must take no lock of ours. Throws a std::system_error if there can be no
/// copy.
ConfinedResult run_confined(const Confinement& confinement, const std::function<std::string()>& work);

}  // namespace isomarch
