#include "app/system/memory.hpp"

#include <malloc.h>
#include <cstring>

namespace isomarch {

void grow_heaps_in_large_steps() { mallopt(M_TOP_PAD, 16 << 20); }

void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

size_t find_in_linear_time(std::string_view text, std::string_view word, size_t start) {
  if (start > text.size()) return std::string_view::npos;
  const void* found = memmem(text.data() + start, text.size() - start, word.data(), word.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

}  // namespace isomarch
