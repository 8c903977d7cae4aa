#pragma once

#include <atomic>

namespace isomarch {

/// From now on Ctrl-C, SIGTERM and SIGHUP only set the flag that this returns; Ctrl-C once more ends the process.
/// Call it before any thread starts.
const std::atomic<bool>& catch_interruptions();

/// Dies of the signal that was caught, so that a shell loop around the program stops too.
[[noreturn]] void die_of_interruption();

}  // namespace isomarch
