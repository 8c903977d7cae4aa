#pragma once

#include "app/system/clock.hpp"
#include "app/system/whole_file.hpp"
#include "tests/system/scratch.hpp"

#include <thread>

namespace isomarch {

/// Asks until the answer is yes. The limit only keeps a failing test from hanging.
template <class Condition>
bool eventually(Condition holds, std::chrono::microseconds pause = std::chrono::milliseconds(5)) {
  for (const Clock::time_point start = Clock::now(); seconds_since(start) < 120; std::this_thread::sleep_for(pause)) {
    if (holds()) return true;
  }
  return false;
}

/// By rename, as many editors do.
inline fs::path save(const fs::path& path, std::string_view text) {
  write_whole_file(path, text);
  return path;
}

}  // namespace isomarch
