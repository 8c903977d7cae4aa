#pragma once

#include <functional>

namespace isomarch {

/// Runs `work` to its end on a stack that is deep enough to recurse through the most deeply nested scene allowed,
/// and passes on its exception.
void with_deep_stack(const std::function<void()>& work);

}  // namespace isomarch
