// Materials and their patterns at a point.

#include "kernels/color.h"
#include "kernels/field/noise_word.cl"

/// A material, or a blend of several, multiplied by its cover. It is made of whole rows, since compilers keep a
/// struct with padding in memory rather than in registers. The accessors below name their lanes.
typedef struct {
  float4 color;
  float4 emission;
#ifdef FULL_MATERIALS
  float4 optics;
  float4 absorption;
  float4 facets;
#endif
} Material;

#define NO_MATERIAL ((Material){(float4)(0.0f)})

#define ACCESSORS(Type, getter, setter, lanes)                               \
  FUNCTION Type getter(const Material* material) { return material->lanes; } \
  FUNCTION void setter(Material* material, Type value) { material->lanes = value; }

ACCESSORS(float3, material_color, set_color, color.xyz)
/// Less than 1 on a cutter that leaves its faces to the part that it cuts.
ACCESSORS(float, material_cover, set_cover, color.w)
ACCESSORS(float3, material_emission, set_emission, emission.xyz)
/// The share of it that is a shadow catcher.
ACCESSORS(float, material_catcher, set_catcher, emission.w)
#ifdef FULL_MATERIALS
ACCESSORS(float, material_transmission, set_transmission, optics.x)
ACCESSORS(float, material_ior, set_ior, optics.y)
ACCESSORS(float, material_specular, set_specular, optics.z)
ACCESSORS(float, material_clearcoat, set_clearcoat, optics.w)
/// Of the medium within, for each unit of length.
ACCESSORS(float3, material_absorption, set_absorption, absorption.xyz)
ACCESSORS(float, material_roughness, set_roughness, facets.x)
ACCESSORS(float, material_metallic, set_metallic, facets.y)
/// No scene gives this: a path sets it where it scatters.
ACCESSORS(float, material_coat_roughness, set_coat_roughness, facets.z)
#endif

#undef ACCESSORS

FUNCTION Material weigh_materials(Material a, float weight_a, Material b, float weight_b) {
#define WEIGH(field) a.field = a.field * weight_a + b.field * weight_b
  WEIGH(color);
  WEIGH(emission);
#ifdef FULL_MATERIALS
  WEIGH(optics);
  WEIGH(absorption);
  WEIGH(facets);
  // What is unused so far, or what the scene cannot have, takes no registers.
  a.facets.zw = a.absorption.w = 0.0f;
  if (!SCENE_GLASS) set_absorption(&a, (float3)(0.0f));
  if (!SCENE_GLASS) set_transmission(&a, 0.0f);
  if (!SCENE_LAMPS) set_emission(&a, (float3)(0.0f));
#endif
  return a;
}

FUNCTION Material join_materials(Material part, Material operand, float weight, uint flags) {
  const float uncovered = (flags & WORD_CUT) ? 1.0f - material_cover(&operand) : 0.0f;
  return weigh_materials(part, 1.0f - weight + weight * uncovered, operand, weight);
}

/// The first row of a pattern.
typedef struct {
  int kind;
  int stops;
  uint noise_row;
} Pattern;

FUNCTION Pattern unpack_pattern(float4 row) { return (Pattern){(int)row.x, (int)row.y, float_as_row(row.z)}; }
FUNCTION float3 stop_color(float4 stop) { return stop.xyz; }
FUNCTION float stop_value(float4 stop) { return stop.w; }

/// Floors often lie on a wall between a checker's cubes, where the least error would flip the colour. So the walls are
/// moved by the point's uncertainty: at least by more than rounding, and at most by a quarter of a cube.
#define LEAST_CHECKER_SHIFT 1e-5f
#define MOST_CHECKER_SHIFT 0.25f

/// `blur` is how far the point may lie from the surface.
FUNCTION float3 evaluate_pattern(Records records, uint row, float3 p, float trap, float blur) {
  const Pattern pattern = unpack_pattern(records[row]);
  const Records stops = records + row + 1;
  const int kind = pattern.kind;
  if (kind == PATTERN_CHECKER) {
    const float3 frequency = stops[2].xyz;
    const float3 cube = floor(p * frequency + min(blur * frequency + LEAST_CHECKER_SHIFT, MOST_CHECKER_SHIFT));
    const float half_sum = 0.5f * (cube.x + cube.y + cube.z);
    return stop_color(stops[half_sum != floor(half_sum)]);
  }
  float value = kind == PATTERN_X        ? p.x
                : kind == PATTERN_Y      ? p.y
                : kind == PATTERN_Z      ? p.z
                : kind == PATTERN_RADIUS ? norm(p)
                                         : trap;
  if (ROUTINES_IN(FOR_EACH_GRAPH) > 0 && kind == PATTERN_NOISE)
    value = jet_value(rough_jet(
        evaluate_graph(records, records + pattern.noise_row, (Segment){p, (float3)(0.0f), 0.0f}, 0.0f, 0.0f)));
  int above = 0;
  while (above < pattern.stops - 1 && stop_value(stops[above]) <= value) ++above;
  const float4 low = stops[max(above - 1, 0)];
  const float4 high = stops[above];
  if (value >= stop_value(high)) return stop_color(high);
  const float between = (value - stop_value(low)) / (stop_value(high) - stop_value(low) + SLIVER);
  return mix(stop_color(low), stop_color(high), clamp(between, 0.0f, 1.0f));
}

/// The row FINISH_PATTERNS.
typedef struct {
  uint color_pattern, roughness_pattern;  // Their rows, or 0.
  int warps;                              // Around the node that names the material.
  float roughness;                        // Where it has no pattern.
} FinishPatterns;

FUNCTION FinishPatterns unpack_finish_patterns(float4 row) {
  return (FinishPatterns){float_as_row(row.x), float_as_row(row.y), (int)row.z, row.w};
}

FUNCTION uint finish_row(float4 material_row) { return float_as_row(material_row.w); }
FUNCTION float finish_metallic(Records finish) { return finish[FINISH_EMISSION].w; }
FUNCTION float finish_catcher(Records finish) { return finish[FINISH_INTERIOR].w; }

/// `points` holds the surface point outside all warps, and then within each that is open.
FUNCTION Material load_material(Records records, Records record, const float3* points, float trap, float blur) {
  Material material = NO_MATERIAL;
  const uint row = record_material(record);
  if (row == 0) return material;
  const Records finish = records + finish_row(records[row]);
  const FinishPatterns patterns = unpack_finish_patterns(finish[FINISH_PATTERNS]);
  set_color(&material, records[row].xyz);
  set_cover(&material, 1.0f);
  set_emission(&material, finish[FINISH_EMISSION].xyz);
  set_catcher(&material, finish_catcher(finish));
#ifdef FULL_MATERIALS
  material.optics = finish[FINISH_OPTICS];  // Its lanes are in the same order.
  set_absorption(&material, finish[FINISH_INTERIOR].xyz);
  set_roughness(&material, patterns.roughness);
  set_metallic(&material, finish_metallic(finish));
  const int patterned_keys = 2;
#else
  const int patterned_keys = 1;
#endif
  for (int key = 0; SCENE_PATTERNS && key < patterned_keys; ++key) {
    const uint pattern = key == 0 ? patterns.color_pattern : patterns.roughness_pattern;
    if (pattern == 0) continue;
    const float3 centre = finish[FINISH_TRANSFORM].xyz;
    const Records matrix = finish + FINISH_TRANSFORM + 1;
    const float3 p = apply_rows(matrix, points[patterns.warps] - centre);
    const float3 value = evaluate_pattern(records, pattern, p, trap, blur * norm(matrix[0].xyz));
    if (key == 0) set_color(&material, value);
#ifdef FULL_MATERIALS
    if (key == 1) set_roughness(&material, min(brightness(value), 1.0f));
#endif
  }
  return material;
}
