// Materials and their patterns at a point.

#include "kernels/field/expression.cl"

/// A material, or a blend of several, multiplied by its cover. It is made of whole rows, since compilers keep a
/// struct with padding in memory rather than in registers.
typedef struct {
  float4 color;     // w: the cover, which is less than 1 on a cutter that leaves its faces to the part that it cuts
  float4 emission;  // w: 1 on a shadow catcher
#ifdef FULL_MATERIALS
  float4 optics;      // transmission, ior, specular, clearcoat
  float4 absorption;  // w: unused
  float4 facets;      // roughness, metallic, the coat's roughness, unused
#endif
} Material;

#define NO_MATERIAL ((Material){(float4)(0.0f)})

FUNCTION Material weigh_materials(Material a, float weight_a, Material b, float weight_b) {
#define WEIGH(field) a.field = a.field * weight_a + b.field * weight_b
  WEIGH(color);
  WEIGH(emission);
#ifdef FULL_MATERIALS
  WEIGH(optics);
  WEIGH(absorption);
  WEIGH(facets);
  // What the scene cannot have takes no registers.
  a.facets.zw = a.absorption.w = 0.0f;
  if (!SCENE_GLASS) a.absorption.xyz = a.optics.x = 0.0f;
  if (!SCENE_LAMPS) a.emission.xyz = 0.0f;
#endif
  return a;
}

FUNCTION Material join_materials(Material part, Material operand, float weight, uint flags) {
  const float uncovered = (flags & WORD_CUT) ? 1.0f - operand.color.w : 0.0f;
  return weigh_materials(part, 1.0f - weight + weight * uncovered, operand, weight);
}

/// `blur` is how far the point may lie from the surface.
FUNCTION float3 evaluate_pattern(Records records, uint row, float3 p, float trap, float blur) {
  const float4 head = records[row];
  const Records stops = records + row + 1;
  const int kind = (int)head.x;
  if (kind == PATTERN_CHECKER) {
    // Floors often lie on a wall between cubes, where the least error would flip the colour. So the walls are moved.
    const float3 cube = floor(p * stops[2].xyz + min(blur * stops[2].xyz + 1e-5f, 0.25f));
    const float half_sum = 0.5f * (cube.x + cube.y + cube.z);
    return stops[half_sum != floor(half_sum)].xyz;
  }
  float value = kind == PATTERN_X        ? p.x
                : kind == PATTERN_Y      ? p.y
                : kind == PATTERN_Z      ? p.z
                : kind == PATTERN_RADIUS ? norm(p)
                                         : trap;
  if (SCENE_OPERATIONS != 0 && kind == PATTERN_NOISE) {
    value = evaluate_expression(records + float_as_row(head.z), p, (float3)(0.0f), 0.0f, 0.0f, 0.0f).x;
  }
  int above = 0;
  while (above < (int)head.y - 1 && stops[above].w <= value) ++above;
  const float4 low = stops[max(above - 1, 0)];
  const float4 high = stops[above];
  return value >= high.w ? high.xyz
                         : mix(low.xyz, high.xyz, clamp((value - low.w) / (high.w - low.w + SLIVER), 0.0f, 1.0f));
}

/// `points` holds the surface point outside all warps, and then within each that is open.
FUNCTION Material load_material(Records records, Records record, const float3* points, float trap, float blur) {
  Material material = NO_MATERIAL;
  const uint row = float_as_row(record[ROW_HIGH].w);
  if (row == 0) return material;
  const Records finish = records + float_as_row(records[row].w);
  const float4 patterns = finish[FINISH_PATTERNS];
  material.color = with_w(records[row].xyz, 1.0f);
  material.emission = with_w(finish[FINISH_EMISSION].xyz, finish[FINISH_INTERIOR].w);
#ifdef FULL_MATERIALS
  material.optics = finish[FINISH_OPTICS];
  material.absorption = with_w(finish[FINISH_INTERIOR].xyz, 0.0f);
  material.facets = vec4(patterns.w, finish[FINISH_EMISSION].w, 0.0f, 0.0f);
  const int patterned_keys = 2;
#else
  const int patterned_keys = 1;
#endif
  for (int key = 0; SCENE_PATTERNS && key < patterned_keys; ++key) {
    const uint pattern = float_as_row(key == 0 ? patterns.x : patterns.y);
    if (pattern == 0) continue;
    const Records frame = finish + FINISH_FRAME;
    const float3 p = apply_rows(frame + 1, points[(int)patterns.z] - frame[0].xyz);
    const float3 value = evaluate_pattern(records, pattern, p, trap, blur * norm(frame[1].xyz));
    if (key == 0) material.color.xyz = value;
#ifdef FULL_MATERIALS
    if (key == 1) material.facets.x = min((value.x + value.y + value.z) / 3.0f, 1.0f);
#endif
  }
  return material;
}
