// What the kernels that build cells share.

#include "kernels/cells/cells.h"
#include "kernels/layout.h"

/// Returns the offset of `count` new words of the pool, or 0 if it is full.
FUNCTION uint allot_words(volatile GLOBAL Allotment* allotment, uint count) {
  const uint capacity = allotment->word_capacity;
  // The count goes on rising, to tell the host how much is wanted, but not until it wraps.
  if (atomic_add(&allotment->words, 0) > 0x7fffffffu) return 0;
  const uint start = atomic_add(&allotment->words, count);
  return start <= capacity && count <= capacity - start ? start : 0;
}

FUNCTION uint own_group(Share share) {
  const uint turn = share.first + get_group_id(0);
  return share.stride == 1 ? turn : (ulong)turn * share.stride % share.groups;
}

FUNCTION uint3 child_position(uint child) { return (uint3)(child & 3, child >> 2 & 3, child >> 4); }

FUNCTION uint3 cube_position(Level level, uint cube) {
  return (uint3)(cube % level.size_x, cube / level.size_x % level.size_y, cube / (level.size_x * level.size_y));
}

FUNCTION uint2 pack_span(Span span) { return (uint2)(span.start, span.length); }
FUNCTION Span unpack_span(uint2 stored) { return (Span){stored.x, stored.y}; }

FUNCTION Span cube_tape(GLOBAL const uint2* pool, Level level, uint cube) {
  if (level.spans == 0) return level.root;
  return unpack_span(pool[level.spans + cube]);
}
