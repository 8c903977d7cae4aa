// The field at given points, from cells that were built with a band.

#include "kernels/cells/cells.h"
#include "kernels/field/point.h"
#include "kernels/field/sample.cl"

/// Paint, checkers and the gradients of fractals need a resolution. A point has none of its own, so it takes this
/// share of its coordinates: about a hundred rounding errors.
#define POINT_RESOLUTION 0x1p-16f

/// The cell of a pair of grids that holds a point; never a branch.
FUNCTION uint cell_at(Tape pool, __constant Grid* grids, float3 p) {
  GLOBAL const uint* slots = (GLOBAL const uint*)pool;
  for (__constant Grid* grid = grids; grid < grids + 2; ++grid) {
    float3 position = (p - cube_corner(grid->first_cell)) / cube_side(grid->first_cell);
    const float3 size = convert_float3((uint3)(grid->size_x, grid->size_y, grid->size_z));
    if (!all(position >= 0.0f && position < size)) continue;
    const uint3 at = convert_uint3(position);
    uint cell = slots[grid->cells + at.x + grid->size_x * (at.y + grid->size_y * at.z)];
    while (cell & CELL_BRANCH) {
      position = 4.0f * (position - floor(position));
      const uint3 child = convert_uint3(position);
      cell = slots[cell - CELL_BRANCH + (child.x | child.y << 2 | child.z << 4)];
    }
    return cell;
  }
  return grids[1].outer;
}

/// `points` holds three coordinates for each, relative to the anchor.
__kernel void sample_points(Records records, Tape pool, __constant Grid* grids, float band, uint count,
                            GLOBAL const float* points, GLOBAL PointAnswer* answers) {
  const uint index = get_global_id(0);
  if (index >= count) return;
  const float3 p = vload3(index, points);
  const uint cell = cell_at(pool, grids, p);
  float4 probe = make_probe((float3)(0.0f), cell == CELL_INSIDE ? -band : band);
  float3 color = (float3)(0.0f);
  uint row = 0;
  if (!cell_is_empty(cell)) {
    Sample sample;
    const float resolution = POINT_RESOLUTION * (max3(fabs(p)) + band);
    const Material material = sample_field(records, pool + cell_tape(cell), p, resolution, ANY_POINT, &sample);
    if (fabs(probe_value(sample.probe)) < band) {
      probe = sample.probe;
      color = material_color(&material);
      row = sample.row;
    } else {
      probe = make_probe((float3)(0.0f), copysign(band, probe_value(sample.probe)));
    }
  }
  GLOBAL PointAnswer* answer = answers + index;
  vstore3(probe_gradient(probe), 0, answer->gradient);
  answer->value = probe_value(probe);
  vstore3(color, 0, answer->color);
  answer->row = row;
}
