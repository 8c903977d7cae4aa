#pragma once

#include <string_view>

namespace isomarch {

/// A thread's heap would otherwise grow by a system call for every page.
void grow_heaps_in_large_steps();

/// Blocks as large as a picture then stay with the process when they are freed, and need not be faulted in again.
void keep_freed_memory();

/// As `text.find(word, start)`, but in linear time, which no search of the standard library promises.
size_t find_in_linear_time(std::string_view text, std::string_view word, size_t start);

}  // namespace isomarch
