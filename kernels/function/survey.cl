// Surveys a function: see survey.h. A work-group takes 4³ cells, which share the samples at their corners.
//
// Bounds prove where the surface is not, and which gates may be shut. They cannot tell how steep a real shader is,
// since their own slopes grow with every blend and fold. So the steepness comes from samples, and the bounds say
// whether those may have missed something.

#include "kernels/function/brick.cl"
#include "kernels/function/calls.cl"
#include "kernels/function/slab.cl"

enum { CORNERS = 5 * 5 * 5, SAMPLES = CORNERS + CHILDREN };

/// The steepness that is taken, for each unit that the samples show.
#define STEEPNESS_MARGIN 1.1f
/// No point of a cube is farther than this many sides from a corner or the centre. Beside a jump, only the samples on
/// its own side count.
#define SAMPLE_REACH 0.6f
#define SAMPLE_REACH_AT_JUMP 0.9f
/// Bounds that reach this many times farther than the steepness explains tell of something hidden. Those of a
/// distance are loose by less.
#define HIDING_FACTOR 6.0f

/// The first result of a solid, or the three of a deform.
typedef struct {
  float3 value;
  float3 gradient;  // Of a solid.
  float steepness;
} Reading;

FUNCTION float3 read_values(Records function, bool is_deform, float3 p, ulong open, volatile GLOBAL uint* endless) {
  const bool deforms = ROUTINES_IN(FOR_EACH_DEFORM) > 0 && is_deform;
  const float4 results = deforms ? call_deform(function, p, 0) : call_solid(function, p, open);
  if (has_spent_budget(results)) *endless = 1;
  return deforms ? finite_point(results.xyz) : vec3(finite_value(results.x), 0.0f, 0.0f);
}

/// A difference that is steeper than any distance may hold a jump, and is taken again the other way.
FUNCTION Reading read_point(Records function, bool is_deform, float3 p, float step, ulong open,
                            volatile GLOBAL uint* endless) {
  float3 value, x, y, z;
  bool backwards = false;
#pragma unroll 1
  for (int axis = -1; axis < 3;) {
    const float shift = backwards ? -step : step;
    const float3 there = read_values(function, is_deform, p + shift * axis_vector(axis), open, endless);
    if (axis < 0) value = there;
    // A sample on a pole says nothing of the steepness around it.
    const bool on_pole = fabs(value.x) > max(16.0f * fabs(there.x), 1e6f * step);
    const float3 slope = on_pole ? (float3)(0.0f) : clamp((there - value) / shift, -1e12f, 1e12f);
    if (!backwards) {
      x = y;
      y = z;
    }
    if (!backwards || dot(slope, slope) < dot(z, z)) z = slope;
    backwards = !backwards && dot(slope, slope) > 4.0f;
    if (!backwards) ++axis;
  }
  // Gershgorin's bound on the largest singular value, which is exact for one result and for a rotation.
  const float3 rows[3] = {vec3(x.x, y.x, z.x), vec3(x.y, y.y, z.y), vec3(x.z, y.z, z.z)};
  const float3 across = fabs(vec3(dot(rows[1], rows[2]), dot(rows[0], rows[2]), dot(rows[0], rows[1])));
  const float3 own = vec3(dot(rows[0], rows[0]), dot(rows[1], rows[1]), dot(rows[2], rows[2]));
  return (Reading){value, rows[0], sqrt(max3(own + dot(across, (float3)(1.0f)) - across))};
}

FUNCTION float3 sample_position(uint sample) {
  if (sample >= CORNERS) return convert_float3(child_position(sample - CORNERS)) + 0.5f;
  return vec3((float)(sample % 5), (float)(sample / 5 % 5), (float)(sample / 25));
}

/// The sample of a cell at a corner from 0 to 7, or with 8 at its centre.
FUNCTION uint own_sample(uint child, uint corner) {
  const uint3 at = child_position(child) + ((uint3)(corner, corner >> 1, corner >> 2) & 1u);
  return corner == 8 ? CORNERS + child : at.x + 5 * at.y + 25 * at.z;
}

/// What a cell's own samples show.
typedef struct {
  float least, greatest;
  float steepness, jump;
  float stray;  // The farthest that one lies outside the bounds.
} Evidence;

FUNCTION Evidence weigh_samples(__local const float4* samples, float brick_steepness, float side, CellBounds bounds) {
  const uint child = get_local_id(0);
  const float3 middle = samples[own_sample(child, 8)].xyz;
  Evidence evidence = {FAR, -FAR, 0.0f, 0.0f, 0.0f};
  float change = 0.0f;
  float change_of_sign = 0.0f;
  for (uint corner = 0; corner <= 8; ++corner) {
    const float4 sample = samples[own_sample(child, corner)];
    evidence.least = min(evidence.least, sample.x);
    evidence.greatest = max(evidence.greatest, sample.x);
    evidence.steepness = max(evidence.steepness, sample.w);
    change = max(change, norm(sample.xyz - middle));
    if ((sample.x < 0.0f) != (middle.x < 0.0f)) change_of_sign = max(change_of_sign, fabs(sample.x - middle.x));
    const float3 u =
        (sample_position(own_sample(child, corner)) - sample_position(own_sample(child, 8))) / (0.5f + SURVEY_MARGIN);
    const float stray = fabs(sample.x - bounds.plane.w - dot(bounds.plane.xyz, u)) - bounds.error;
    if (sample.x < FAR) evidence.stray = stray == stray ? max(evidence.stray, stray) : FAR;
  }
  // Nine samples of a rough function may all be gentle by chance.
  evidence.steepness = STEEPNESS_MARGIN * min(brick_steepness, 1.5f * evidence.steepness);
  const float half_diagonal = 0.87f * side;
  if (change > 1.5f * evidence.steepness * half_diagonal) {
    evidence.jump =
        change_of_sign > 1.5f * evidence.steepness * half_diagonal ? JUMP_OF_WALL : min(change, JUMP_OF_WALL);
  } else {
    evidence.steepness = max(evidence.steepness, change / half_diagonal);
  }
  return evidence;
}

FUNCTION bool looks_like_distance(Evidence evidence, float extent) {
  return max(evidence.least, -evidence.greatest) < 4.0f * extent * evidence.steepness && evidence.least < FAR;
}

FUNCTION void make_flat(Slab* slab, float low, float high) {
  slab->offset = low;
  slab->thickness = (high - low) * (1.0f + ROUNDING_ERROR);  // Or a vast `low` would swallow `high`.
}

/// Sets what the slab says of the function's values. Returns whether the cell looks like a distance, but has bounds
/// that allow far more.
FUNCTION bool enclose(Slab* slab, CellBounds bounds, Evidence evidence, float4 cube, float extent,
                      bool trusts_samples) {
  const uint doubts = bounds.doubts;
  const float middle = bounds.plane.w;
  const float side = cube_side(cube);
  const float3 centre = cube_corner(cube) + 0.5f * side;
  const float swing = evidence.steepness * side;
  const float size = min(fabs(middle), max(-evidence.least, evidence.greatest));
  // What the bounds leave out of account, a sample may show.
  const bool is_void = (doubts & DOUBT_OPAQUE) || evidence.stray > 0.25f * swing + fmax(1e-5f * size, 0.0f);
  if (!is_void || (doubts & DOUBT_OPAQUE)) slab->open = as_ulong(bounds.open);
  if (!is_void && middle != middle) {
    make_flat(slab, FAR, FAR);
    return false;
  }
  const float rounding = 4.0f * ROUNDING_ERROR * (size + evidence.steepness * (max3(fabs(centre)) + 0.25f * extent));
  const float doubt = evidence.stray + rounding;
  const float low = is_void ? -FAR : bounds.low - doubt;
  const float high = is_void || (doubts & DOUBT_UNDEFINED) ? FAR : bounds.high + doubt;

  const float reach = swing * (evidence.jump > 0.0f ? SAMPLE_REACH_AT_JUMP : SAMPLE_REACH);
  const float unexplained = max(evidence.least - low, is_void ? FAR : bounds.high - evidence.greatest);
  const bool is_loose = unexplained > HIDING_FACTOR * swing + doubt;
  const bool like_distance = looks_like_distance(evidence, extent);
  const bool has_excuse = (doubts & (DOUBT_LATTICE | DOUBT_OPAQUE)) ||
                          (is_loose && !(doubts & DOUBT_BRANCH) && popcount(doubts >> FIRST_CUT_BIT) == 2);
  const bool by_samples = like_distance && (has_excuse || (trusts_samples && is_loose));
  const float sampled_low = evidence.least - reach;
  const float sampled_high = min(evidence.greatest + reach, FAR);
  const float tilt = dot(fabs(bounds.plane.xyz), (float3)(1.0f));
  if (by_samples &&
      (is_void || (sampled_low > 0.0f && low <= 0.0f) || sampled_high - sampled_low < 2.0f * bounds.error)) {
    make_flat(slab, max(sampled_low, low), min(sampled_high, high));
  } else if (is_void || (low > 0.0f && middle - tilt - bounds.error - doubt <= 0.0f)) {
    make_flat(slab, low, high);
  } else {
    slab->gradient = bounds.plane.xyz / ((0.5f + SURVEY_MARGIN) * side);
    slab->offset = middle - dot(slab->gradient, centre) - bounds.error - doubt;
    slab->thickness = high < FAR ? 2.0f * (bounds.error + doubt) : 4.0f * FAR;
  }
  const bool hides = is_loose && !by_samples && low <= 0.0f && high >= 0.0f;
  if (hides) slab->jump = FAR;
  if (!by_samples && (doubts & ~(DOUBT_LATTICE | DOUBT_OPAQUE))) slab->jump = max(slab->jump, SLIVER);
  return hides && like_distance;
}

FUNCTION void note_greatest(volatile GLOBAL int* greatest, float value) {
  if (ordered_bits(as_int(value)) > *greatest) atomic_max(greatest, ordered_bits(as_int(value)));
}

FUNCTION void note_least(volatile GLOBAL int* least, float value) {
  if (ordered_bits(as_int(value)) < *least) atomic_min(least, ordered_bits(as_int(value)));
}

__kernel void survey_cells(Records records, GLOBAL float4* rows, Survey survey, SurveyRound round, GLOBAL Tally* tally,
                           GLOBAL SurveyNode* nodes, GLOBAL const CellBounds* all_bounds, Share share) {
  __local float4 samples[SAMPLES];
  __local int brick_steepness;
  __local uint occupied[2];
  const uint group = own_group(share);
  const uint child = get_local_id(0);
  const Records function = records + round.function;
  const Grid grid = survey.grid;
  const bool is_top = round.first_brick == 0;
  const SurveyNode own = own_brick(grid, round, nodes, group);
  const float4 parent = own.cube;
  const ulong open = as_ulong(own.open);
  const float side = 0.25f * cube_side(parent);
  const float extent = max3(function_half_size(function));

  if (child == 0) brick_steepness = occupied[0] = occupied[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
  for (uint sample = child; sample < SAMPLES && !tally->endless; sample += CHILDREN) {
    const float3 p = cube_corner(parent) + side * sample_position(sample);
    const float step = min(0x1p-13f * extent, 4.0f * SURVEY_MARGIN * side);
    const Reading reading = read_point(function, round.is_deform, p, step, open, &tally->endless);
    samples[sample] = with_w(reading.value, reading.steepness);
    atomic_max(&brick_steepness, as_int(reading.steepness));
    const float beyond = max3(fabs(p) - function_half_size(function));
    if (beyond <= side) note_least(&tally->least_value, reading.value.x);
    if (!is_top || beyond > side) continue;
    note_greatest(&tally->steepness, reading.steepness);
    for (int axis = 0; axis < 3; ++axis) {
      const float slope = dot(reading.gradient, axis_vector(axis));
      note_least(tally->least_gradient + axis, slope);
      note_greatest(tally->greatest_gradient + axis, slope);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const float4 cube = child_cube(parent, child);
  const float3 centre = cube_corner(cube) + 0.5f * side;
  CellBounds bounds = {(float4)(0.0f), 0.0f, 0.0f, 0.0f, DOUBT_OPAQUE, own.open};
  if (round.has_bounds) bounds = all_bounds[group * CHILDREN + child];
  Evidence evidence = weigh_samples(samples, as_float(brick_steepness), side, bounds);
  const bool is_level = evidence.steepness == 0.0f || !looks_like_distance(evidence, extent);
  const bool is_plateau = is_level && (bounds.doubts & (DOUBT_LATTICE | DOUBT_OPAQUE));
  if (is_plateau) evidence.steepness = max(evidence.steepness, round.plateau_steepness);
  Slab slab = {(float3)(0.0f), 0.0f, 0.0f, evidence.steepness, evidence.jump, open};
  const bool hiding = !round.is_deform && enclose(&slab, bounds, evidence, cube, extent, round.trusts_samples);

  const float swing = (0.5f + SURVEY_MARGIN) * side * dot(fabs(slab.gradient), (float3)(1.0f));
  const bool in_box = max3(fabs(centre) - function_half_size(function)) < (0.5f + SURVEY_MARGIN) * side;
  const bool is_empty = slab_low(&slab, centre) > swing;
  const bool holds_surface = in_box && !is_empty && slab_low(&slab, centre) + slab.thickness >= -swing;
  const int index = is_top ? cell_index((int3)(grid.size_x, grid.size_y, 0),
                                        convert_int3(first_cell_of(grid, group) + child_position(child)))
                           : own.index;
  const uint brick = round.first_brick + group * BRICK_ROWS;
  const uint row = is_top ? survey.slabs + SLAB_ROWS * index : brick + SLAB_ROWS * child;
  store_slab(rows + row, &slab);
  if (!is_empty) atomic_or(occupied + child / 32, 1u << child % 32);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_top || child == 0) {
    const Cell cell = {is_top ? is_empty ? 0 : ~0ul : as_ulong((uint2)(occupied[0], occupied[1])), row,
                       is_top ? 0 : SLAB_ROWS};
    store_cell(rows, index, cell);
    ((GLOBAL uint*)rows)[grid.cells + index] = cell.occupied == 0 ? CELL_OUTSIDE : cell_of_tape(row);  // For the skips.
  }

  if (is_top && in_box && has_jump(&slab)) atomic_inc(&tally->jumps);
  if (is_top && in_box && hiding) atomic_inc(&tally->hiding);
  const bool is_rough =
      round.is_deform ? slab.jump > 0.0f : slab_hides(&slab) || slab.thickness > round.thickest * side * slab.steepness;
  for (int axis = 0; axis < 3 && in_box && !is_empty; ++axis) {
    note_least(tally->low + axis, dot(centre, axis_vector(axis)) - (0.5f + SURVEY_MARGIN) * side);
    note_greatest(tally->high + axis, dot(centre, axis_vector(axis)) + (0.5f + SURVEY_MARGIN) * side);
  }
  if (is_top && holds_surface && is_plateau) atomic_inc(&tally->plateaus);
  if (is_top && holds_surface && is_plateau && may_be_wall(evidence.jump)) atomic_inc(&tally->flat_walls);
  if (is_top && holds_surface && !is_level) {
    atomic_inc(&tally->surface);
    atomic_add(&tally->log_steepness, (int)(16.0f * log2(slab.steepness + SLIVER)));
  }
  if (is_top && holds_surface && is_rough) {
    const uint node = atomic_inc(&tally->nodes);
    nodes[node] = (SurveyNode){cube, as_uint2(slab.open), index, 0};
  }
}
