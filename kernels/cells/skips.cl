// Finds, for each cell and each octant of directions, the largest cube of empty cells that starts there.
//
// One pass for each axis. Between passes a cell holds a byte for each octant, with as many low bits set as the cube is
// wide, so that `&` takes eight minima at once.

#include "kernels/cells/cells.h"

#define EACH_BYTE 0x0101010101010101ul

FUNCTION ulong load_cubes(GLOBAL const uint* cells, GLOBAL const ulong* previous, int axis, int index) {
  if (axis > 0) return previous[index];
  return cell_is_empty(cells[index]) ? ~0ul : 0ul;
}

__kernel void find_skips(GLOBAL uint2* pool, Grid grid, int axis, GLOBAL const ulong* previous, GLOBAL ulong* next) {
  const int index = get_global_id(0);
  const int stride = axis == 0 ? 1 : axis == 1 ? grid.size_x : grid.size_x * grid.size_y;
  const int size = axis == 0 ? grid.size_x : axis == 1 ? grid.size_y : grid.size_z;
  const int position = index / stride % size;
  const ulong forward_octants = axis == 0   ? 0x00ff00ff00ff00fful
                                : axis == 1 ? 0x0000ffff0000fffful
                                            : 0x00000000fffffffful;
  GLOBAL const uint* cells = (GLOBAL const uint*)pool + grid.cells;

  ulong cubes = load_cubes(cells, previous, axis, index);
#pragma unroll
  for (int distance = 1; distance < LONGEST_SKIP; ++distance) {
    // Beyond the grid, the cell at its edge stands in; it has been counted already.
    const ulong ahead = load_cubes(cells, previous, axis, index + min(distance, size - 1 - position) * stride);
    const ulong behind = load_cubes(cells, previous, axis, index - min(distance, position) * stride);
    cubes &= (ahead & forward_octants) | (behind & ~forward_octants) | ((1ul << distance) - 1) * EACH_BYTE;
  }
  if (axis < 2) {
    next[index] = cubes;
    return;
  }
  GLOBAL uchar* skips = (GLOBAL uchar*)(pool + grid.skips);
  for (int octant = 0; octant < 8; ++octant) {
    skips[octant * get_global_size(0) + index] = popcount((uint)(cubes >> 8 * octant) & 255);
  }
}
