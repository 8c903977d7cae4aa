#include "scene/lua/budget.hpp"

#include <fmt/core.h>

namespace isomarch::lua {

bool Budget::exhausted() {
  if (!verdict_.empty()) return true;
  if (options_.cancel != nullptr && *options_.cancel) {
    verdict_ = "the script was cancelled";
  } else if (seconds_since(start_) > options_.limits.seconds) {
    verdict_ = fmt::format("the script ran longer than the time limit of {} s", options_.limits.seconds);
  }
  return !verdict_.empty();
}

bool Budget::admits(size_t bytes) {
  const size_t limit = options_.limits.bytes;
  if (bytes <= limit && lua_bytes + *table_bytes <= limit - bytes) return true;
  if (verdict_.empty()) verdict_ = fmt::format("the script needs more than the memory limit of {} MB", limit >> 20);
  return false;
}

bool Budget::admits_string(size_t length) {
  if (length <= limits::string_bytes) return true;
  if (verdict_.empty()) verdict_ = fmt::format("a string passed its memory limit of {} MB", limits::string_bytes >> 20);
  return false;
}

}  // namespace isomarch::lua
