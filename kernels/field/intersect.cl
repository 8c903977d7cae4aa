// Finding where a ray first meets the surface: it crosses the cells, and marches the tape of each that is not empty.

#include "kernels/field/apart.cl"

/// Follows the ray through one grid and the space around it, over a range of t.
FUNCTION void cross_grid(World world, const Ray* ray, Interval range, Hit* hit) {
  const GridRay in = enter_grid(world.pool, *world.grid, ray->origin, ray->direction, range);
  const uint outer = world.grid->outer;
  // It starts in the space before the grid, which is all space if it misses the grid.
  Leg leg = start_leg(low_end(range), in.length > 0.0f ? in.t_enter : high_end(range));
  uint cell = leg.t < leg.end ? outer : CELL_OUTSIDE;
  float t_grid = in.length > 0.0f ? 0.0f : FAR;
  for (;;) {
    while (cell_is_empty(cell) && t_grid < in.length) {
      float t_exit;
      cell = next_cell(world, &in, &t_grid, &t_exit);
      leg = start_leg(in.t_enter + t_grid, in.t_enter + min(t_exit, in.length));
      t_grid = min(t_exit, in.length);
    }
    if (cell_is_empty(cell)) {
      if (outer == CELL_OUTSIDE || t_grid == FAR) return;
      cell = outer;
      leg = start_leg(grid_exit(&in, high_end(range)), high_end(range));
      // Within the grid the outer tape is only part of the field, and would put a ray in a solid outside it.
      if (leg.t >= leg.end) return;
      t_grid = FAR;
    }
    const int step = march_step(world.records, world.pool + cell_tape(cell), ray, &leg, hit);
    if (step == STEP_HITS) break;
    if (step == STEP_GIVES_UP) return;
    if (step == STEP_LEAVES) cell = CELL_OUTSIDE;
  }
  hit->t = leg.t;
  hit->tape = cell_tape(cell);
}

FUNCTION Hit intersect(World world, const Ray* ray) {
  Hit hit = {ray->t_max, 0, ray->side, 0, 0.0f, FOUND_LINE, 0.0f};
  const Interval whole = vec2(ray->t_min, ray->t_max);
#if SCENE_SURROUNDINGS
  // Before the first grid, within it, and after it.
  const GridRay in = enter_grid(world.pool, *world.grid, ray->origin, ray->direction, whole);
  const Interval within = in.length > 0.0f ? vec2(in.t_enter, grid_exit(&in, ray->t_max)) : (Interval)(ray->t_min);
  // The ends of the parts move up in turn, since an array with an index would lie in memory.
  float4 ends = (float4)(ray->t_min, within, ray->t_max);
#pragma unroll 1
  for (int part = 0; part < 3 && hit.tape == 0; ++part, ends = ends.yzwx) {
    const Interval range = ends.lo;
    if (low_end(range) < high_end(range))
      cross_grid((World){world.records, world.pool, world.grid + (part != 1)}, ray, range, &hit);
  }
#else
  if (SCENE_KINDS != 0) cross_grid(world, ray, whole, &hit);
#endif
  // A union erases what lies within a solid.
  if (SCENE_APART_KINDS != 0 && !(hit.tape != 0 && hit.side == FROM_INSIDE)) cross_apart(world, ray, &hit);
  return hit;
}
