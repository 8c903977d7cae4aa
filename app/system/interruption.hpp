#pragma once

#include <atomic>

namespace isomarch {

/// A closed pipe and a file past its quota are then errors like any other, and do not end the process.
void survive_failed_writes();

/// From now on Ctrl-C, SIGTERM and SIGHUP only set the flag that this returns; Ctrl-C once more ends the process.
/// So does the first signal after a second, if there is no work to save: a driver's compiler cannot be stopped.
/// Call it before any thread starts.
const std::atomic<bool>& catch_interruptions();
void have_work_to_save();

/// Dies of the signal that was caught, so that a shell loop around the program stops too.
[[noreturn]] void die_of_interruption();

}  // namespace isomarch
