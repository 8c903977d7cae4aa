#pragma once

#include "scene/clock.hpp"
#include "scene/limits.hpp"
#include "scene/source.hpp"

namespace isomarch::lua {

/// The time and memory that a script has left. Once either has run out it stays so, which is why `pcall` cannot
/// keep a script alive.
class Budget {
 public:
  explicit Budget(const ReadOptions& options) : options_(options) {}

  /// Why the script must stop; empty while it may go on.
  const std::string& verdict() const { return verdict_; }
  /// Looks at the clock.
  bool exhausted();
  /// Whether `bytes` more would fit. If not, the script must stop.
  bool admits(size_t bytes);
  bool admits_string(size_t length);

  /// What Lua has allocated.
  size_t lua_bytes = 0;
  /// What shapes hold outside Lua. They give it back as they die, which may be after the script has ended.
  const std::shared_ptr<std::atomic<size_t>> table_bytes = std::make_shared<std::atomic<size_t>>(0);

 private:
  const ReadOptions& options_;
  const Clock::time_point start_ = Clock::now();
  std::string verdict_;
};

}  // namespace isomarch::lua
