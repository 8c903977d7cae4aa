#pragma once

#include "app/system/clock.hpp"
#include "app/system/threads.hpp"
#include "scene/document/limits.hpp"
#include "scene/read/source.hpp"

namespace isomarch::lua {

/// The time and memory that a script has left. Once either has run out it stays so, which is why `pcall` cannot
/// keep a script alive.
class Budget {
 public:
  explicit Budget(const ReadOptions& options) : options_(options) {}

  /// Counts only the processor time of the calling thread, which is new. Any thread may ask whether it has run out.
  void follow_this_thread() { clock_ = ThreadClock::of_this_thread(); }

  /// Why the script must stop; empty while it may go on.
  const std::string& verdict() const { return verdict_; }
  /// Looks at the clock.
  bool exhausted();

  /// Whether `bytes` more could pass the limit. Then the garbage must be collected, and `judge_memory` called.
  bool is_in_doubt(size_t bytes) const { return bytes > doubt_above_ || used_bytes() > doubt_above_ - bytes; }
  /// Unless `bytes` more would fit, the script must stop.
  void judge_memory(size_t bytes);
  /// For Lua's allocator, which cannot collect. It may overdraw a little until the next `judge_memory`. If refused,
  /// Lua collects and asks again, and only then is the refusal final.
  bool grants(size_t bytes);
  /// Makes a refusal final after which Lua has not asked again.
  void settle_refusal();
  bool admits_string(size_t length);

  /// What Lua has allocated.
  size_t lua_bytes = 0;
  /// What shapes hold outside Lua. They give it back as they die, which may be after the script has ended.
  const std::shared_ptr<std::atomic<size_t>> table_bytes = std::make_shared<std::atomic<size_t>>(0);

 private:
  size_t used_bytes() const { return lua_bytes + *table_bytes; }
  /// A script near its limit gets this much room for garbage, or it would do nothing but collect.
  size_t slack() const { return options_.limits.bytes / 16; }
  void run_out_of_memory();

  const ReadOptions& options_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<ThreadClock> clock_;
  /// Seconds since the start before which the time cannot have run out. The thread's clock is slow to read.
  double next_look_ = options_.limits.seconds;
  size_t doubt_above_ = options_.limits.bytes;
  size_t refused_bytes_ = 0;
  std::string verdict_;
};

}  // namespace isomarch::lua
