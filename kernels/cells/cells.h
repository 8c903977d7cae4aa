// The layout of the cells. Everything lies in the *pool*, one buffer of two-integer words, and points by offsets.
//
// A flat grid covers the bounded shapes. Each cell is one integer. It is *empty*, CELL_OUTSIDE or CELL_INSIDE, if the
// field stays farther from zero there than the *band*, which is 0 for pictures. Else it is an offset shifted left by
// one: with CELL_BRANCH set that of 4³ more cells, else of a tape that holds only the words that matter there.
// For each octant of directions there is also a grid of *skips*, one byte a cell: the side of the
// largest cube of empty cells that starts there.
//
// Grids come in pairs. With SCENE_SURROUNDINGS, the second covers what lies outside the first. Further pairs hold the
// scene without its glass.
#ifndef ISOMARCH_CELLS_H
#define ISOMARCH_CELLS_H

#include "kernels/portable.h"

BEGIN_PORTABLE

enum {
  CELL_BRANCH = 1,
  /// The empty cells are those of the offsets 0 and 1, so that one comparison finds both.
  CELL_OUTSIDE = 0 << 1,
  CELL_INSIDE = 1 << 1,
  FIRST_POOL_WORD = 2,
  /// The children of a node, and so the work-items in a group of the kernels that build cells.
  CHILDREN = 64,
  LONGEST_SKIP = 8,
};

FUNCTION bool cell_is_empty(uint cell) { return cell <= CELL_INSIDE; }
FUNCTION uint cell_of_tape(uint offset) { return offset << 1; }
FUNCTION uint cell_tape(uint cell) { return cell >> 1; }

/// A cube as one row, which is one load.
FUNCTION float4 make_cube(float3 corner, float side) { return with_w(corner, side); }
FUNCTION float3 cube_corner(float4 cube) { return xyz(cube); }
FUNCTION float cube_side(float4 cube) { return cube.w; }

typedef struct {
  float4 first_cell;            // A cube.
  uint size_x, size_y, size_z;  // In cells: multiples of 4, or 0.
  uint outer;                   // The cell for all space outside the grid.
  uint cells;                   // Offset in integers.
  uint skips;                   // Offset in words.
  /// How far, in cells, rounding may put a ray outside the cell that it is thought to be in.
  float margin;
  float band;
  /// The offsets of the words that stand apart, each a tape of its own: see field/apart.cl.
  uint apart, apart_end;
  uint padding[2];
} Grid;

/// A stretch of the pool that holds a tape.
typedef struct {
  uint start, length;
} Span;

/// One level of cubes that are larger than cells, each with the words whose boxes meet it.
typedef struct {
  uint size_x, size_y, size_z;
  uint side;    // Of a cube, in cells.
  uint spans;   // Offset in words of one Span for each cube, or 0 where all have `root`.
  uint slices;  // Work-groups that share the tape of one cube.
  Span root;
} Level;

/// The share of a kernel's work-groups that one launch runs. A stride mixes them, so that all launches take alike.
typedef struct {
  uint first, stride, groups;
} Share;

/// A cell that is to be split.
typedef struct {
  float4 cube;  // In cells.
  Span tape;
  uint slot;  // Offset of its integer.
  uint padding;
} Node;

/// What the building kernels have taken and may take. A count past its capacity tells the host to grow the buffer.
typedef struct {
  uint words, word_capacity;
  uint nodes, node_capacity;
  uint node_words;  // In the tapes of all nodes.
} Allotment;

END_PORTABLE

#endif
