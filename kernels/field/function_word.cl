// A word whose shape is a function, a SOLID or an ESTIMATE, cut to its box.

#include "kernels/function/calls.cl"
#include "kernels/function/slab.cl"

FUNCTION bool is_solid(uint kind) { return USES_KIND(KIND_SOLID) && kind == KIND_SOLID; }
FUNCTION bool is_estimate(uint kind) { return USES_KIND(KIND_ESTIMATE) && kind == KIND_ESTIMATE; }
FUNCTION Records called_function(Records records, Records record) {
  return records + call_function(record[ROW_PARAMETERS]);
}
FUNCTION bool is_wide(Records record) { return SCENE_WIDE_FUNCTIONS && call_is_wide(record[ROW_PARAMETERS]); }

/// The rounding errors of doubles, for each of floats.
#define WIDE_ROUNDING 0x1p-28f

#if SCENE_WIDE_FUNCTIONS
FUNCTION GLOBAL const double4* wide_rows(Records record) {
  return (GLOBAL const double4*)(record + ROW_PARAMETERS + 1);
}

FUNCTION double3 wide_direction(Records record, double3 v) {
  GLOBAL const double4* rows = wide_rows(record) + DOUBLES_MATRIX;
  return (double3)(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v));
}

FUNCTION double3 wide_point(Records record, float3 p) {
  return wide_direction(record, convert_double3(p) - wide_rows(record)[DOUBLES_CENTRE].xyz);
}

/// It is not inlined, so that its doubles take no registers from the rest.
__attribute__((noinline)) float wide_value(Records record, Records function, float3 p, ulong open) {
  return call_wide(function, wide_point(record, p), open).x;
}
#endif

/// Takes a segment into the frame of the word's function.
FUNCTION Segment function_segment(Records record, uint flags, Segment outer) {
#if SCENE_WIDE_FUNCTIONS
  if (is_wide(record)) {
    return (Segment){convert_float3(wide_point(record, outer.start)),
                     convert_float3(wide_direction(record, convert_double3(outer.direction))),
                     outer.slack / call_result_scale(record[ROW_PARAMETERS])};
  }
#endif
  return scaled_segment(local_segment(record, flags, outer), call_point_scale(record[ROW_PARAMETERS]));
}

FUNCTION float3 function_point(Records record, uint flags, float3 p) {
  return function_segment(record, flags, (Segment){p, (float3)(0.0f), 0.0f}).start;
}

/// The function's own value at `outer`, which is `inner` in its frame. `kind` is a constant.
FUNCTION float function_value(Records record, Records function, uint kind, float3 outer, float3 inner, ulong open) {
#if SCENE_WIDE_FUNCTIONS
  if (is_wide(record)) return finite_value(wide_value(record, function, outer, open));
#endif
  return finite_value(
      (kind == KIND_SOLID ? call_solid(function, inner, open) : call_estimate(function, inner, open)).x);
}

/// The distance to the function's box, in its frame.
FUNCTION float4 probe_function_box(Records record, Records function, float3 outer, float3 inner) {
  float3 beyond = fabs(inner) - function_half_size(function);
#if SCENE_WIDE_FUNCTIONS
  if (is_wide(record))
    beyond = convert_float3(fabs(wide_point(record, outer)) - convert_double3(function_half_size(function)));
#endif
  const float deepest = max3(beyond);
  const float4 probe = deepest > 0.0f ? probe_point(max(beyond, 0.0f))
                                      : make_probe(select((float3)(0.0f), (float3)(1.0f), beyond == deepest), deepest);
  return make_probe(copysign(probe_gradient(probe), inner), probe_value(probe));
}

/// The size of the numbers that a function's value is computed from, as if they were floats.
FUNCTION float function_lever(Records record, Records function, float3 inner) {
  return (max3(fabs(inner)) + 0.25f * max3(function_half_size(function))) * (is_wide(record) ? WIDE_ROUNDING : 1.0f);
}

FUNCTION float trap_of(Records records, Records record, uint flags, float3 p) {
  const uint row = function_trap(called_function(records, record));
  if (ROUTINES_IN(FOR_EACH_TRAP) == 0 || row == 0) return 0.0f;
#if SCENE_WIDE_FUNCTIONS
  if (is_wide(record)) return wide_value(record, records + row, p, 0);
#endif
  return call_trap(records + row, function_point(record, flags, p), 0).x;
}

/// Differences are this many resolutions wide, a tenth of a pixel, but wide enough to stand above rounding errors.
#define DIFFERENCE_WIDTH 4.0f
#define LEAST_DIFFERENCE 0x1p-13f
/// A fractal has detail at every size, so its differences are as small as can be. They stay on the ray's side of a
/// sheet, which it stops a resolution short of.
#define LEAST_FRACTAL_DIFFERENCE (8.0f * ROUNDING_ERROR)
/// The value in the middle may differ from the mean around it by this share of the change across.
#define MOST_BEND 0.2f
/// For each side of its leaf: the normals in a thinner slab differ by less than one of their 255 levels.
#define PLANE_THICKNESS 1e-3f
/// Below this share of its steepest slope, a function may be level on its surface, as a cube is.
#define FLAT_SHARE 4e-3f

FUNCTION float3 tetrahedron_corner(int i) {
  return vec3((i & 1) ? 1.0f : -1.0f, (i & 2) ? 1.0f : -1.0f, i == 0 || i == 3 ? 1.0f : -1.0f);
}

/// The gradient, in the space around the word, comes from differences over a tetrahedron. Where that holds a crease, a
/// thin sheet, a jump or an inflection, it comes from central differences to one side.
FUNCTION float4 probe_function(Records records, Records record, uint kind, uint flags, float3 p, float resolution) {
  const Records function = called_function(records, record);
  const float scale = call_result_scale(record[ROW_PARAMETERS]);
  const float3 inner = function_point(record, flags, p);
  const float lever = max3(fabs(p)) + scale * function_lever(record, function, inner);
  float size = kind == KIND_SOLID ? max(DIFFERENCE_WIDTH * resolution, 0.5f * LEAST_DIFFERENCE * lever)
                                  : max(0.5f * resolution, LEAST_FRACTAL_DIFFERENCE * lever);
  const float4 box = probe_function_box(record, function, p, inner);
  // Just beyond its leaf, a gate that is shut can only have begun to matter.
  const bool is_costly = kind == KIND_SOLID && SCENE_COSTLY_SOLIDS && !is_wide(record);
  Leaf leaf = {{(float3)(0.0f), -FAR, 2.0f * FAR, 0.0f, 0.0f, ALL_GATES}};
  if (is_costly) leaf = find_leaf(survey_of(records, function), inner);
  // Where the slab is below the box, or is a plane, it tells all that the samples would.
  float value = slab_low(&leaf.slab, inner) + leaf.slab.thickness;
  const bool is_below_box = is_costly && value + 4.0f * leaf.slab.steepness * size / scale < probe_value(box);
  const bool is_plane = is_costly && leaf.slab.thickness < PLANE_THICKNESS * leaf.side * max3(fabs(leaf.slab.gradient));
  float3 centre = p;
  float3 gradient = (float3)(0.0f);
  float sum = 0.0f;
  float4 highest = (float4)(-FAR);  // A corner and its value.
  // The middle, four corners, and perhaps six points on the axes.
#pragma unroll 1
  for (int i = -1; i < (is_below_box ? -1 : is_plane ? 0 : 10); ++i) {
    const float3 corner = i < 0   ? (float3)(0.0f)
                          : i < 4 ? tetrahedron_corner(i)
                                  : ((i & 1) ? 1.0f : -1.0f) * axis_vector(i / 2 - 2);
    const float3 outer = centre + size * corner;
    const float3 there = function_point(record, flags, outer);
    const float sample = function_value(record, function, kind, outer, there, leaf.slab.open);
    if (i < 0) value = sample;
    // A ray that grazes a fractal's sheet may stop nearer to it than a resolution.
    if (i < 0 && kind != KIND_SOLID && value > 0.0f)
      size = clamp(0.5f * scale * value, LEAST_FRACTAL_DIFFERENCE * lever, size);
    if (i >= 0 && sample > highest.w) highest = with_w(corner, sample);
    gradient += corner * (sample - value) * (i < 4 ? 1.0f : 2.0f);
    sum += sample - value;
    if (i != 3) continue;
    if (kind != KIND_SOLID) break;
    const float change = max3(fabs(gradient));
    const bool is_flat = change * scale < FLAT_SHARE * size * survey_of(records, function)->steepness;
    if (!is_flat && square(sum) <= square(MOST_BEND) * dot(gradient, gradient)) break;
    // In a sheet the function rises both ways, and the differences cancel.
    centre += 3.0f * size * (sum > 0.5f * change ? highest.xyz : unit(gradient * (1.0f / (change + SLIVER))));
    gradient = (float3)(0.0f);
  }
  // Beside where it is undefined, differences tell nothing.
  gradient = highest.w < FAR ? clamp(gradient * (0.25f * scale / size), -1e15f, 1e15f) : (float3)(0.0f);
  // A steep function is far below zero even where a ray has only just entered it.
  const float steepness = is_plane ? norm(leaf.slab.gradient) : norm(gradient);
  const float leeway = probe_value(box) < 0.0f ? 2.0f * resolution * max(steepness - 1.0f, 0.0f) : 0.0f;
  const bool shows_box = is_below_box || scale * value + leeway < scale * probe_value(box);
  if (shows_box) value = probe_value(box);
  // By the images of the axes, since a wide word has no matrix of floats.
  for (int axis = 0; axis < 3 && (shows_box || is_plane); ++axis) {
    const float3 along = function_segment(record, flags, (Segment){p, axis_vector(axis), 0.0f}).direction;
    gradient = vec3(gradient.y, gradient.z, scale * dot(shows_box ? probe_gradient(box) : leaf.slab.gradient, along));
  }
  return make_probe(gradient, value * scale - record_rounding(record));
}
