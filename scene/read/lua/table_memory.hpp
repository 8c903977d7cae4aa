#pragma once

#include "scene/document/value.hpp"

#include <atomic>
#include <unordered_map>

namespace isomarch::lua {

/// What the allocator takes for each block.
constexpr size_t allocation_overhead = 16;

/// Makes tables whose memory counts in a total for as long as they live, which may be longer than the script does.
class TableMemory {
 public:
  using Total = std::shared_ptr<std::atomic<size_t>>;
  struct Charge;

  explicit TableMemory(Total total) : total_(std::move(total)) {}

  /// Also returns the bytes that it adds.
  std::pair<TablePtr, size_t> make(std::vector<Member> members, Place place);

 private:
  Total total_;
  /// Copies of a table share its long lists, such as a polygon's corners, and the charge for each.
  std::unordered_map<const List*, std::weak_ptr<Charge>> long_lists_;
};

}  // namespace isomarch::lua
