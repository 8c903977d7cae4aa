// The *survey* of a function: what the device has found out about it, cell by cell, in the function's own frame.
//
// It lies among the records, and its offsets count from its own first row. It starts with a `Survey`, whose grid has
// the skips of cells/cells.h, and then a row for each `Cell`. Each cell has a *slab*. One that is split has a *brick*
// as well, the slabs of its 4³ children. A *leaf* is such a child, or a cell that is not split.
#ifndef ISOMARCH_SURVEY_H
#define ISOMARCH_SURVEY_H

#include "kernels/cells/cells.h"

BEGIN_PORTABLE

enum { SLAB_ROWS = 2, BRICK_ROWS = CHILDREN * SLAB_ROWS };

enum {
  SURVEY_JUMPS = 1 << 0,    // Somewhere the function jumps, or hides more than its samples show.
  SURVEY_UNIFORM = 1 << 1,  // Rays are quicker without the cells, with one steepness for the whole box.
};

typedef struct {
  Grid grid;
  /// Every gradient lies within `w` of `xyz`. That is 0 unless the function rises one way all over, as a terrain's
  /// does.
  float4 lean;
  /// Outside this box the function is positive.
  float4 low, high;
  float steepness;  // The greatest.
  uint flags;
  uint slabs;  // The row of those of the grid's own cells.
  uint padding;
} Survey;

enum { FIRST_CELL_ROW = sizeof(Survey) / sizeof(float4) };

/// What the kernel that surveys adds up. Floats are kept by `ordered_bits`, so that atomics on integers compare them.
typedef struct {
  int least_gradient[3], greatest_gradient[3];
  int steepness;
  int least_value;
  int low[3], high[3];  // The box of the leaves that are not empty.
  uint jumps;           // Cells that jump.
  uint hiding;          // Cells that look like a distance, but whose bounds allow far more.
  uint surface;         // Cells that may hold a surface.
  /// Of the cells that are not empty: the sum of the binary logarithms of their steepness, in sixteenths.
  int log_steepness;
  uint nodes;
  uint plateaus;    // Cells whose samples are level, and whose bounds are of no use.
  uint flat_walls;  // Those of them where the sign jumps.
  uint endless;     // A loop has spent its budget.
} Tally;

/// The same both ways.
FUNCTION int ordered_bits(int bits) { return bits < 0 ? bits ^ 0x7fffffff : bits; }

/// What keeps bounds from telling all.
enum {
  DOUBT_BRANCH = 1 << 0,     // The cell may hold a jump.
  DOUBT_LATTICE = 1 << 1,    // It holds a step of `floor`. The bounds are often far too wide, as for any hashed noise.
  DOUBT_UNDEFINED = 1 << 2,  // Part of it may be no number, and the bounds are those of the rest.
  DOUBT_OPAQUE = 1 << 3,     // The bounds are void, since an integer or the rounds of a loop vary.
  /// From this bit on, each comparison that cuts the cell along a plane sets two bits of its own. The samples at the
  /// corners see both sides of one such cut, but not what lies between two.
  FIRST_CUT_BIT = 8,
};

/// What the first of a survey's two kernels hands to the second: an `Affine` of affine.cl, and the gates that it needs.
typedef struct {
  float4 plane;  // Its slopes, and its middle.
  float error, low, high;
  uint doubts;
  uint2 open;
  uint2 padding;
} CellBounds;

/// Cells are surveyed with this much of their side to spare all round, so that a ray on a wall has a way to go.
#define SURVEY_MARGIN 0x1p-8f

/// A cell that is to be split.
typedef struct {
  float4 cube;
  uint2 open;  // Its gates.
  uint index;  // In the grid.
  uint padding;
} SurveyNode;

/// What one launch of the survey is to do.
typedef struct {
  uint function;     // Its row.
  uint first_brick;  // The row of the first node's brick; 0 where the grid's own cells are surveyed.
  /// A cell is split if its slab is thicker than this share of it, or in any case if it hides something.
  float thickest;
  uint trusts_samples;  // The function's bounds are too wide to tell of hidden things.
  uint is_deform;
  uint has_bounds;
  /// What a plateau is taken to have, where the function is a distance that has been capped. Else it is 0.
  float plateau_steepness;
} SurveyRound;

END_PORTABLE

#endif
