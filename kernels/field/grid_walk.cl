// Walking a ray through the cells of a grid, past the empty ones.

#include "kernels/cells/cells.h"
#include "kernels/field/march.cl"

typedef struct {
  Records records;
  Tape pool;
  __constant Grid* grid;
} World;

/// A ray in the grid, measured in cells and mirrored so that it runs towards + on every axis. Its own t starts at 0
/// where it enters.
typedef struct {
  float3 origin;  // Nudged forwards, so that a point on a cell's far wall is in the next cell whatever the rounding.
  float3 direction;
  float3 inverse;
  float3 wall_shift;
  float t_enter, length;
  int3 stride;
  int first_cell;
  uint mirrored_child;
  GLOBAL const uchar* skips;
} GridRay;

/// `pool` is what the grid's offsets count from.
FUNCTION GridRay enter_grid(Tape pool, Grid grid, float3 start, float3 direction, Interval range) {
  const int3 counts = (int3)(grid.size_x, grid.size_y, grid.size_z);
  const float3 size = convert_float3(counts);
  const float per_cell = 1.0f / cube_side(grid.first_cell);
  const int3 mirrored = direction < 0.0f;
  float3 origin = (start - cube_corner(grid.first_cell)) * per_cell;
  origin = select(origin, size - origin, mirrored);

  GridRay in;
  in.direction = max(fabs(direction), 1e-12f) * per_cell;
  in.inverse = 1.0f / in.direction;
  in.t_enter = max(max3(-origin * in.inverse), low_end(range));
  origin = max(origin + in.direction * in.t_enter, 0.0f);
  in.wall_shift = -origin * in.inverse;
  const float nudge = 0x1p-20f * max3(size);
  in.origin = origin + nudge;
  in.length = min(min3((size - 2.0f * nudge - origin) * in.inverse), high_end(range) - in.t_enter);

  const int3 stride = (int3)(1, counts.x, counts.x * counts.y);
  const int3 last = select((int3)(0), (counts - 1) * stride, mirrored);
  const int3 axes = mirrored & (int3)(1, 2, 4);
  const int3 child_axes = mirrored & (int3)(3, 12, 48);
  in.stride = select(stride, -stride, mirrored);
  in.first_cell = last.x + last.y + last.z;
  in.mirrored_child = child_axes.x | child_axes.y | child_axes.z;
  in.skips = (GLOBAL const uchar*)(pool + grid.skips) + (axes.x | axes.y | axes.z) * (stride.z * counts.z);
  return in;
}

/// Where the ray leaves the grid, in the scene's t: exactly `t_max` if it ends within.
FUNCTION float grid_exit(const GridRay* in, float t_max) {
  return in->length >= t_max - in->t_enter ? t_max : in->t_enter + in->length;
}

FUNCTION float exit_time(const GridRay* in, float3 far_corner) {
  return min3(fma(far_corner, in->inverse, in->wall_shift));
}

/// Moves `*t` to the next cell of the grid that is not empty, and returns that cell or the part of it that the ray is
/// in, which may be empty. Sets `*t_exit` to where the ray leaves that.
FUNCTION uint next_cell(World world, const GridRay* in, float* t, float* t_exit) {
  float3 position;
  int3 whole;
  int index;
  int skip;
  *t_exit = *t;
  // The loop has one way out, so that a SIMD group fetches its cells together. A ray that leaves the grid fetches an
  // empty one.
  do {
    *t = *t_exit;
    position = fma(in->direction, (float3)(*t), in->origin);
    whole = convert_int3(position);
    index = in->first_cell + whole.x * in->stride.x + whole.y * in->stride.y + whole.z * in->stride.z;
    skip = in->skips[index];
    *t_exit = exit_time(in, convert_float3(whole + max(skip, 1)));
  } while ((skip != 0) & (*t_exit < in->length));
  GLOBAL const uint* slots = (GLOBAL const uint*)world.pool;
  uint cell = slots[world.grid->cells + index];
  for (int per_cell = 4; cell & CELL_BRANCH; per_cell *= 4) {
    whole = convert_int3(position * (float)per_cell);
    const int3 child = whole & 3;
    cell = slots[cell - CELL_BRANCH + ((child.x | child.y << 2 | child.z << 4) ^ in->mirrored_child)];
    *t_exit = exit_time(in, convert_float3(whole + 1) * as_float(0x7f000000u - as_uint((float)per_cell)));
  }
  return cell;
}
