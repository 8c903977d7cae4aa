#include "scene/read/lua/budget.hpp"

#include <fmt/core.h>

namespace isomarch::lua {

bool Budget::exhausted() {
  settle_refusal();
  if (!verdict_.empty()) return true;
  if (options_.cancel != nullptr && *options_.cancel) {
    verdict_ = "the script was cancelled";
  } else if (const double elapsed = seconds_since(start_); elapsed > next_look_) {
    const double left = options_.limits.seconds - clock_.load().seconds().value_or(elapsed);
    next_look_ = elapsed + left;
    if (left < 0) {
      verdict_ = fmt::format("the script ran longer than the time limit of {} s; --script-time raises it",
                             options_.limits.seconds);
    }
  }
  return !verdict_.empty();
}

void Budget::judge_memory(size_t bytes) {
  const size_t limit = options_.limits.bytes;
  if (bytes > limit || used_bytes() > limit - bytes) return run_out_of_memory();
  doubt_above_ = std::max(limit, used_bytes() + bytes + slack());
}

bool Budget::grants(size_t bytes) {
  // Lua's string buffers never ask twice, so there must be room for one above any garbage.
  const size_t ceiling = options_.limits.bytes + slack() + 2 * limits::string_bytes;
  const bool fits = bytes <= ceiling && used_bytes() <= ceiling - bytes;
  if (!fits || bytes != refused_bytes_) settle_refusal();
  refused_bytes_ = fits ? 0 : bytes;
  return fits;
}

void Budget::settle_refusal() {
  if (refused_bytes_ != 0) run_out_of_memory();
}

void Budget::run_out_of_memory() {
  if (!verdict_.empty()) return;
  verdict_ = fmt::format("the script needs more than the memory limit of {} MB; --script-memory raises it",
                         options_.limits.bytes >> 20);
}

bool Budget::admits_string(size_t length) {
  if (length <= limits::string_bytes) return true;
  if (verdict_.empty()) verdict_ = fmt::format("a string passed its memory limit of {} MB", limits::string_bytes >> 20);
  return false;
}

}  // namespace isomarch::lua
