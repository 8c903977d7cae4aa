#pragma once

#include "app/system/large_stack.hpp"
#include "scene/document/limits.hpp"

namespace isomarch {

/// Runs `work` with a stack on which it can recurse through the most deeply nested document.
inline void with_deep_stack(const std::function<void()>& work) {
  constexpr size_t bytes_per_level = 16'384;  // Only address space, until it is used.
  with_large_stack(bytes_per_level * limits::node_nesting, work);
}

}  // namespace isomarch
