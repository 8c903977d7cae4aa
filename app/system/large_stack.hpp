#pragma once

#include <functional>

namespace isomarch {

/// Runs `work` on a thread whose stack has this many bytes, waits for it, and passes on what it throws.
void with_large_stack(size_t bytes, const std::function<void()>& work);

}  // namespace isomarch
