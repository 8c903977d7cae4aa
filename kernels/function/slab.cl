// Reading a function's survey.

#include "kernels/field/segment.cl"
#include "kernels/function/survey.h"

#define ALL_GATES (~0ul)

/// What is known of a function within one cell.
typedef struct {
  /// At p it is at least gradient · p + offset, and at most `thickness` more. This is proved where the function's
  /// bounds are of use, and else taken from samples.
  float3 gradient;
  float offset, thickness;
  /// From samples: between two points it changes by no more than steepness × distance + jump. The jump is FAR where
  /// the cell may hide something that gives no sign of itself.
  float steepness, jump;
  ulong open;  // Its gates.
} Slab;

/// The upper half of a positive float, rounded up.
FUNCTION uint short_float(float value) { return (as_uint(value) + 0xffffu) >> 16; }

FUNCTION void store_slab(GLOBAL float4* rows, const Slab* slab) {
  rows[0] = with_w(slab->gradient, slab->offset);
  ((GLOBAL uint4*)rows)[1] =
      (uint4)(as_uint(slab->thickness), short_float(slab->steepness) << 16 | short_float(slab->jump),
              as_uint2(slab->open));
}

FUNCTION Slab load_slab(Records rows) {
  const uint4 second = ((GLOBAL const uint4*)rows)[1];
  return (Slab){
      rows[0].xyz,        rows[0].w, as_float(second.x), as_float(second.y & 0xffff0000u), as_float(second.y << 16),
      as_ulong(second.zw)};
}

FUNCTION float slab_low(const Slab* slab, float3 p) { return dot(slab->gradient, p) + slab->offset; }
/// One that samples have shown, and not one that the bounds merely allow.
FUNCTION bool has_jump(const Slab* slab) { return slab->jump > 2.0f * SLIVER; }
/// The jump of a slab whose samples show one that changes the sign, and so is a wall of the solid.
#define JUMP_OF_WALL (0.25f * FAR)
FUNCTION bool may_be_wall(float jump) { return jump >= JUMP_OF_WALL; }

/// Any other jump only passes to another piece of the function, which has its own surface some way on. A step may
/// reach this share of one of the grid's cells into it unseen.
#define STEP_ACROSS_JUMP 0x1p-5f

/// How far a value that changes at `rate` is from zero at least. `cell` is the side of the grid's cells.
FUNCTION float safe_distance(float value, float rate, float jump, float cell) {
  const float per_rate = plain_divide(1.0f, rate);
  return max((value - jump) * per_rate, may_be_wall(jump) ? 0.0f : min(value * per_rate, STEP_ACROSS_JUMP * cell));
}

FUNCTION bool slab_hides(const Slab* slab) { return slab->jump >= FAR; }

FUNCTION GLOBAL const Survey* survey_of(Records records, Records function) {
  return (GLOBAL const Survey*)(records + function_survey(function));
}

FUNCTION int3 grid_counts(GLOBAL const Survey* survey) {
  return (int3)(survey->grid.size_x, survey->grid.size_y, survey->grid.size_z);
}

/// A point, in cells from the grid's corner.
FUNCTION float3 grid_position(GLOBAL const Survey* survey, float3 p) {
  return (p - cube_corner(survey->grid.first_cell)) * plain_divide(1.0f, cube_side(survey->grid.first_cell));
}

FUNCTION int cell_index(int3 counts, int3 at) { return at.x + counts.x * (at.y + counts.y * at.z); }
FUNCTION Slab grid_slab(GLOBAL const Survey* survey, int index) {
  return load_slab((Records)survey + survey->slabs + SLAB_ROWS * index);
}

typedef struct {
  ulong occupied;  // A bit for each child where the function may not be positive. Unless it is split, all are alike.
  /// The slab of a leaf is at the row slab + stride × child.
  uint slab, stride;
} Cell;

FUNCTION Cell load_cell(GLOBAL const Survey* survey, int index) {
  const uint4 row = ((GLOBAL const uint4*)survey)[FIRST_CELL_ROW + index];
  return (Cell){as_ulong(row.xy), row.z, row.w};
}

FUNCTION void store_cell(GLOBAL float4* rows, int index, Cell cell) {
  ((GLOBAL uint4*)rows)[FIRST_CELL_ROW + index] = (uint4)(as_uint2(cell.occupied), cell.slab, cell.stride);
}

/// The leaf around a point.
typedef struct {
  Slab slab;
  float3 place;  // Of the point, from 0 to 1 across the leaf.
  float side;
  int index;  // Of the grid's cell.
} Leaf;

/// Beyond the grid, only the steepness of the nearest cell is taken to hold.
FUNCTION Leaf find_leaf(GLOBAL const Survey* survey, float3 p) {
  const int3 counts = grid_counts(survey);
  const float3 position = grid_position(survey, p);
  const float3 within = clamp(position, (float3)(0.0f), convert_float3(counts) * (1.0f - ROUNDING_ERROR));
  const int3 at = convert_int3(within);
  Leaf leaf;
  leaf.place = within - convert_float3(at);
  leaf.side = cube_side(survey->grid.first_cell);
  leaf.index = cell_index(counts, at);
  const Cell cell = load_cell(survey, leaf.index);
  const int3 child = convert_int3(4.0f * leaf.place);
  if (cell.stride != 0) {
    leaf.place = 4.0f * leaf.place - convert_float3(child);
    leaf.side *= 0.25f;
  }
  leaf.slab = load_slab((Records)survey + cell.slab + cell.stride * (child.x | child.y << 2 | child.z << 4));
  const bool beyond = max3(fabs(position - within)) > 0.0f;
  if (beyond) {
    leaf.slab = (Slab){(float3)(0.0f), -FAR, 2.0f * FAR, leaf.slab.steepness, leaf.slab.jump, ALL_GATES};
    leaf.place = (float3)(0.5f);
    leaf.index = -1;
  }
  return leaf;
}

/// How far a segment runs before it leaves a box, from which it is `below` and `above` on each axis.
FUNCTION float distance_within(Segment segment, float3 below, float3 above) {
  return min3(min(above / max(segment.slack + segment.direction, 1e-18f),
                  below / max(segment.slack - segment.direction, 1e-18f)));
}

FUNCTION float distance_within_leaf(const Leaf* leaf, Segment segment) {
  return leaf->side * distance_within(segment, leaf->place + SURVEY_MARGIN, 1.0f + SURVEY_MARGIN - leaf->place);
}

/// How far a straight segment runs through empty cells of the grid; 0 if it starts in no such cell.
FUNCTION float distance_through_empty(GLOBAL const Survey* survey, const Leaf* leaf, Segment segment) {
  if (leaf->index < 0 || segment.slack > 0.0f || leaf->side < cube_side(survey->grid.first_cell)) return 0.0f;
  const int3 counts = grid_counts(survey);
  const int3 axes = (segment.direction < 0.0f) & (int3)(1, 2, 4);
  GLOBAL const uchar* skips = (GLOBAL const uchar*)((GLOBAL const uint2*)survey + survey->grid.skips);
  const float skip = skips[(axes.x | axes.y | axes.z) * counts.x * counts.y * counts.z + leaf->index];
  return skip > 0.0f ? leaf->side * distance_within(segment, leaf->place + (skip - 1.0f), skip - leaf->place) : 0.0f;
}

/// What holds throughout a box.
typedef struct {
  Interval range;
  float steepness;
  bool jumps;
} Summary;

/// A larger box would take long to go through, and is little use to prune by.
#define MOST_SUMMED_CELLS 512

FUNCTION Summary sum_up(GLOBAL const Survey* survey, float3 centre, float3 half_size) {
  const int3 counts = grid_counts(survey);
  const float3 last = convert_float3(counts - 1);
  const float3 low = grid_position(survey, centre - half_size);
  const float3 high = grid_position(survey, centre + half_size);
  const int3 from = convert_int3(clamp(low, (float3)(0.0f), last));
  const int3 span = convert_int3(clamp(high, (float3)(0.0f), last)) - from + 1;
  const int count = span.x * span.y * span.z;
  if (count > MOST_SUMMED_CELLS) return (Summary){vec2(-FAR, FAR), survey->steepness, survey->flags & SURVEY_JUMPS};

  const float side = cube_side(survey->grid.first_cell);
  Summary summary = {vec2(FAR, -FAR), 0.0f, false};
  for (int i = 0; i < count; ++i) {
    const int3 at = from + (int3)(i % span.x, i / span.x % span.y, i / (span.x * span.y));
    const Slab slab = grid_slab(survey, cell_index(counts, at));
    const float3 corner = convert_float3(at);
    const float3 first = clamp(low, corner, corner + 1.0f);
    const float3 half_span = 0.5f * (clamp(high, corner, corner + 1.0f) - first);
    const float middle = slab_low(&slab, cube_corner(survey->grid.first_cell) + side * (first + half_span));
    const float swing = side * dot(fabs(slab.gradient), half_span);
    summary.range = vec2(min(low_end(summary.range), middle - swing),
                         max(high_end(summary.range), middle + swing + slab.thickness));
    summary.steepness = max(summary.steepness, slab.steepness);
    summary.jumps |= slab.jump > 0.0f;
  }
  const float beyond = side * norm(max(max(-low, high - last - 1.0f), 0.0f));
  summary.range += vec2(-beyond, beyond) * summary.steepness;
  return summary;
}
