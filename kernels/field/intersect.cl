// Finding where a ray first meets the surface: it crosses the cells, and marches the tape of each that is not empty.

#include "kernels/cells/cells.h"
#include "kernels/field/bound.cl"

/// After this many passes over a tape a ray hits if it is close to a surface, and otherwise runs down an endless aisle.
#define MOST_STEPS 4096

typedef struct {
  Records records;
  Tape pool;
  __constant Grid* grid;
} World;

/// Its side, where that is to be found from the field at its start.
enum { FROM_EITHER = WORD_LAST };

typedef struct {
  float3 origin;
  float3 direction;  // Unit
  float t_min, t_max;
  /// It resolves detail down to resolution + t × spread.
  float resolution, spread;
  uint side;
  int most_steps;
} Ray;

typedef struct {
  float t;
  uint tape;  // 0 for a miss
  uint side;
  int steps;
  float tolerance;  // See `bound_field`.
} Hit;

/// It is finer at the very start, so that a ray does not hit the surface that it leaves.
FUNCTION float ray_resolution(const Ray* ray, float t) {
  return min(fabs(ray->resolution + ray->spread * t), 0.01f * (t - ray->t_min));
}

/// The stretch to try next, after one of `length` has allowed a step of `safe`.
FUNCTION float next_stretch(float length, float safe, bool curved) {
  const float middle = sqrt(safe * length);
  return curved ? max(2.0f * safe, clamp(middle, 0.125f * length, 0.5f * length)) : max(3.0f * safe, middle);
}

/// The ray of a far camera runs towards t = 0, and gains precision on the way. So that no step carries the rounding
/// error of its start to where that would show, each covers only 15/16 of what is left.
FUNCTION float longest_approach(const Ray* ray, float t) { return t < -0x1p20f * ray->resolution ? -0.9375f * t : FAR; }

/// The part of a ray that lies in one cell, and is still to be marched.
typedef struct {
  float t, end;
  float stretch;
  float2 last;  // The t and the value of the last pass that was above the resolution, or 0.
} Leg;

enum { STEP_GOES_ON, STEP_LEAVES, STEP_HITS, STEP_GIVES_UP };

/// Makes one pass over the tape, and moves along the leg as far as that allows.
FUNCTION int march_step(Records records, Tape tape, const Ray* ray, Leg* leg, Hit* hit) {
  const float remaining = leg->end - leg->t;
  const float length = min(min(leg->stretch, remaining), longest_approach(ray, leg->t));
  // A ray that has grazed surfaces for hundreds of steps settles for less, down to 0.4 pixels.
  const float resolution = ray_resolution(ray, leg->t) * clamp(square(hit->steps / 128.0f), 1.0f, 16.0f);
  const Segment segment = {ray->origin + ray->direction * leg->t, ray->direction, 0.0f};
  const Bound bound = bound_field(records, tape, hit->side & FROM_INSIDE, segment, length, resolution, hit->tolerance);
  const float here = bound.line.x;
  if (++hit->steps >= ray->most_steps) return here < resolution ? STEP_HITS : STEP_GIVES_UP;

  // No surface lies before the first tape, so the field's sign there is that at the ray's start.
  const bool undecided = hit->side == FROM_EITHER;
  hit->side = undecided && here < 0.0f ? FROM_INSIDE : hit->side & FROM_INSIDE;
  const bool exact = !USES_KIND(KIND_DISPLACE) || bound.error <= resolution;
  const float rounding = 0x1p-22f * (max3(fabs(ray->origin)) + 1e-3f * fabs(ray->resolution) + fabs(leg->t));
  hit->tolerance = here > 0.0f ? 0.5f * here : hit->tolerance > rounding ? 0.25f * hit->tolerance : 0.0f;
  if (here <= 0.0f) return exact && !(undecided && here < 0.0f) ? STEP_HITS : STEP_GOES_ON;

  const bool crosses = bound.line.y <= 0.0f;
  const float safe = crosses ? length * here / (here - bound.line.y) : length;
  if (min(safe, bound.valid) >= remaining) return STEP_LEAVES;
  if (crosses && max(here, safe) < resolution && exact && !bound.contested &&
      !(bound.formula && length > 4.0f * resolution)) {
    // A fractal's surface is taken where its field equals the resolution, or the pattern of the steps would show.
    const bool on_level = bound.fractal && leg->last.y > resolution;
    leg->t = on_level ? mix(leg->last.x, leg->t, (leg->last.y - resolution) / (leg->last.y - here)) : leg->t + safe;
    return STEP_HITS;
  }
  if (here > resolution) leg->last = vec2(leg->t, here);
  // Where the field jumps the line allows no progress, and a step that the ray cannot resolve does no harm.
  const bool stuck = safe < 1e-6f * here || hit->steps > 256;
  // A step to a surface ends just short of it, or rounding could carry it through a thin sheet.
  const float shortfall = crosses && !bound.contested ? min(16.0f * rounding + 0x1p-18f * safe, 0.5f * safe) : 0.0f;
  const float step = stuck ? max(safe, min(here, resolution)) : safe - shortfall;
  leg->t = min(leg->t + min(step, bound.valid) + rounding, leg->end);
  leg->stretch = max(next_stretch(length, min(safe, max(bound.valid, 0.25f * length)), bound.curved), 4.0f * rounding);
  return STEP_GOES_ON;
}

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

FUNCTION GridRay enter_grid(World world, const Ray* ray, float2 range) {
  __constant Grid* grid = world.grid;
  const int3 counts = (int3)(grid->size_x, grid->size_y, grid->size_z);
  const float3 size = convert_float3(counts);
  const float per_cell = 1.0f / grid->corner.w;
  const int3 mirrored = ray->direction < 0.0f;
  float3 origin = (ray->origin - grid->corner.xyz) * per_cell;
  origin = select(origin, size - origin, mirrored);

  GridRay in;
  in.direction = max(fabs(ray->direction), 1e-12f) * per_cell;
  in.inverse = 1.0f / in.direction;
  in.t_enter = max(max3(-origin * in.inverse), range.x);
  origin = max(origin + in.direction * in.t_enter, 0.0f);
  in.wall_shift = -origin * in.inverse;
  const float nudge = 0x1p-20f * max3(size);
  in.origin = origin + nudge;
  in.length = min(min3((size - 2.0f * nudge - origin) * in.inverse), range.y - in.t_enter);

  const int3 stride = (int3)(1, counts.x, counts.x * counts.y);
  const int3 last = select((int3)(0), (counts - 1) * stride, mirrored);
  const int3 axes = mirrored & (int3)(1, 2, 4);
  const int3 child_axes = mirrored & (int3)(3, 12, 48);
  in.stride = select(stride, -stride, mirrored);
  in.first_cell = last.x + last.y + last.z;
  in.mirrored_child = child_axes.x | child_axes.y | child_axes.z;
  in.skips = (GLOBAL const uchar*)(world.pool + grid->skips) + (axes.x | axes.y | axes.z) * (stride.z * counts.z);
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
  // The loop has one way out, so that a warp fetches its cells together. A ray that leaves the grid fetches an empty
  // one.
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

/// Follows the ray through one grid and the space around it, over a range of t.
FUNCTION void cross_grid(World world, const Ray* ray, float2 range, Hit* hit) {
  const GridRay in = enter_grid(world, ray, range);
  const uint outer = world.grid->outer;
  // It starts in the space before the grid, which is all space if it misses the grid.
  Leg leg = {range.x, in.length > 0.0f ? in.t_enter : range.y, FAR};
  uint cell = leg.t < leg.end ? outer : 0;
  float t_grid = in.length > 0.0f ? 0.0f : FAR;
  for (;;) {
    while (cell == 0 && t_grid < in.length) {
      float t_exit;
      cell = next_cell(world, &in, &t_grid, &t_exit);
      leg = (Leg){in.t_enter + t_grid, in.t_enter + min(t_exit, in.length), FAR};
      t_grid = min(t_exit, in.length);
    }
    if (cell == 0) {
      if (outer == 0 || t_grid == FAR) return;
      cell = outer;
      leg = (Leg){grid_exit(&in, range.y), range.y, FAR};
      // Within the grid the outer tape is only part of the field, and would put a ray in a solid outside it.
      if (leg.t >= leg.end) return;
      t_grid = FAR;
    }
    const int step = march_step(world.records, world.pool + (cell >> 1), ray, &leg, hit);
    if (step == STEP_HITS) break;
    if (step == STEP_GIVES_UP) return;
    if (step == STEP_LEAVES) cell = 0;
  }
  hit->t = leg.t;
  hit->tape = cell >> 1;
}

FUNCTION Hit intersect(World world, const Ray* ray) {
  Hit hit = {ray->t_max, 0, ray->side, 0, 0.0f};
  const float2 whole = vec2(ray->t_min, ray->t_max);
#if SCENE_SURROUNDINGS
  // Before the first grid, within it, and after it.
  const GridRay in = enter_grid(world, ray, whole);
  float4 ends = (float4)(whole.x, in.length > 0.0f ? vec2(in.t_enter, grid_exit(&in, whole.y)) : whole.xx, whole.y);
#pragma unroll 1
  for (int part = 0; part < 3 && hit.tape == 0; ++part, ends = ends.yzwx) {
    if (ends.x < ends.y) cross_grid((World){world.records, world.pool, world.grid + (part != 1)}, ray, ends.xy, &hit);
  }
#else
  cross_grid(world, ray, whole, &hit);
#endif
  return hit;
}
