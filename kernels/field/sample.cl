// The value, gradient and material at a point: one pass over a tape.

#include "kernels/field/bound.cl"
#include "kernels/field/material.cl"

/// Where a ray has hit, the normal matters more than the value. Any other point needs its exact value.
typedef enum { ON_SURFACE, ANY_POINT } Sampling;

/// An accumulator that carries what shading needs, but for the material.
typedef struct {
  float4 probe;
  uint row;        // Of the shape that weighs most.
  float rounding;  // The error in that shape's value.
  float size;      // Of its box.
} Sample;

/// The point within the warps that are open, and the images there of the scene's axes.
typedef struct {
  float3 point;
  float3 x, y, z;
} Chart;

FUNCTION Chart warp_chart(Records record, uint flags, Chart chart) {
  const float3 outer_point = chart.point;
  for (int axis = 0; axis < 3; ++axis) {  // Each axis takes its turn as x.
    const Segment warped = enter_warp(record, flags, (Segment){outer_point, chart.x, 0.0f}, 0.0f).segment;
    chart = (Chart){warped.start, chart.y, chart.z, warped.direction};
  }
  return chart;
}

FUNCTION float4 probe_expression(Records records, Records record, float3 p) {
  float4 probe = (float4)(0.0f);
#pragma unroll 1
  for (int axis = 0; axis < 3; ++axis) {
    const float3 direction = vec3(axis == 0 ? 1.0f : 0.0f, axis == 1 ? 1.0f : 0.0f, axis == 2 ? 1.0f : 0.0f);
    const float4 jet = evaluate_word(records, record, (Segment){p, direction, 0.0f}, 0.0f, 0.0f);
    probe = with_w(probe.xyz + direction * 0.5f * (jet.y + jet.z), jet.x);
  }
  return probe;
}

/// Differences over a tetrahedron as small as the ray resolves.
FUNCTION float3 fractal_gradient(Records record, uint kind, float3 p, float size) {
  float3 sum = (float3)(0.0f);
#pragma unroll 1
  for (int i = 0; i < 4; ++i) {
    const float3 corner = vec3((i & 1) ? 1.0f : -1.0f, (i & 2) ? 1.0f : -1.0f, i == 0 || i == 3 ? 1.0f : -1.0f);
    sum += corner * probe_shape(record, kind, p + corner * size, FRACTAL_FIELDS).w;
  }
  return unit(sum / size);
}

/// Joins `operand`'s probe to `*into`'s, and returns the weight of its material.
FUNCTION float join_probes(Sample* into, const Sample* operand, uint flags, float k, float resolution, Sampling sampling) {
  const float4 a = into->probe;
  const float4 b = operand->probe;
  const float upwards = (flags & WORD_MAX) ? 1.0f : -1.0f;
  if (is_corner(flags)) {
    const float3 corner = rounded_max(upwards * a.w, upwards * b.w, k);
    into->probe = with_w(a.xyz * corner.x + b.xyz * corner.y, upwards * corner.z);
    return 0.0f;
  }
  const bool unites = !(flags & WORD_CUT);
  const bool hard = k < 2.0f * HARD_JOINT || (unites && (flags & WORD_SEAM));
  const float rounding = hard ? into->rounding + operand->rounding : 0.0f;
  float2 heights = upwards * vec2(a.w, b.w);
  // A formula's values may have any scale, so on the surface of a hard joint they are compared as distances. Away from
  // it the values themselves count, as they do for the marcher, since a smooth joint may take them up.
  if (USES_KIND(KIND_FORMULA) && sampling == ON_SURFACE && hard) {
    const float2 distances = heights * rsqrt(vec2(dot(a.xyz, a.xyz), dot(b.xyz, b.xyz)) + 1e-24f);
    if (fabs(max(distances.x, distances.y)) < 16.0f * resolution + rounding) heights = distances;
  }
  const bool wins = heights.y - heights.x > rounding;
  const float overlap = hard ? 0.0f : joint_overlap(a.w, b.w, k);
  const float share = joint_share(overlap, is_chamfer(flags));
  into->probe = with_w(a.xyz + (b.xyz - a.xyz) * (wins ? 1.0f - share : share),
                       (wins ? b.w : a.w) + upwards * joint_depth(overlap, k, is_chamfer(flags)));
  if (wins) into->rounding = operand->rounding;

  // Where parts share a face, or overlap within a cut, the smaller shows: an inlay, or the core of a cutaway.
  const bool both =
      hard && unites &&
      (fabs(heights.y - heights.x) <= rounding || (!(flags & WORD_NEGATED) && max(a.w, b.w) < -4.0f * resolution));
  const bool shows = both ? operand->size < 0.999f * into->size : wins;
  if (shows && unites) {
    into->row = operand->row;
    into->size = operand->size;
  }
  return shows ? 1.0f - 0.5f * overlap * overlap : 0.5f * overlap * overlap;
}

FUNCTION void clear_sample(Sample* sample, uint flags) {
  sample->probe = vec4(0.0f, 0.0f, 0.0f, empty_value(flags));
  sample->row = 0;
  sample->rounding = 0.0f;
  sample->size = FAR;
}

/// Field by field: see `Material`.
FUNCTION void copy_sample(Sample* to, const Sample* from) {
  to->probe = from->probe;
  to->row = from->row;
  to->rounding = from->rounding;
  to->size = from->size;
}

/// Only one material is ever held, since two would not fit in a GPU's registers beside the rest.
FUNCTION Material sample_field(Records records, Tape tape, float3 p, float resolution, Sampling sampling, Sample* result) {
  clear_sample(result, 0);
  Material material = NO_MATERIAL;
  Sample stack[SCENE_GROUP_DEPTH];
  Material materials[SCENE_GROUP_DEPTH];
  Chart chart = {p, vec3(1.0f, 0.0f, 0.0f), vec3(0.0f, 1.0f, 0.0f), vec3(0.0f, 0.0f, 1.0f)};
  Chart unwarped[SCENE_WARPS != 0 ? WARP_DEPTH : 1];
  float3 points[SCENE_WARPS != 0 ? WARP_DEPTH + 1 : 1];
  points[0] = p;
  int depth = 0;
  int warps = 0;
  uint flags;
  do {
    const uint2 word = *tape++;
    const Records record = word_record(records, word);
    const uint kind = word_kind(word);
    flags = word.y;
    if (kind == KIND_OPEN) {
      materials[depth] = weigh_materials(material, 1.0f, NO_MATERIAL, 0.0f);
      copy_sample(&stack[depth++], result);
      material = NO_MATERIAL;
      clear_sample(result, flags);
      if (is_warp(flags)) {
        unwarped[warps++] = chart;
        chart = warp_chart(record, flags, chart);
        points[warps] = chart.point;
      }
      continue;
    }

    if (is_restart(kind)) {
      clear_sample(result, flags);
      continue;
    }
    Sample operand;
    if (is_swap(kind)) {
      const Material stacked = materials[depth - 1];
      materials[depth - 1] = material;
      material = stacked;
      copy_sample(&operand, &stack[depth - 1]);
      copy_sample(&stack[depth - 1], result);
      copy_sample(result, &operand);
      continue;
    }
    clear_sample(&operand, 0);
    float trap = 0.0f;
    const bool closes = kind == KIND_CLOSE || is_paint(kind);
    if (closes) {
      copy_sample(&operand, result);
      copy_sample(result, &stack[--depth]);
      if (is_warp(flags)) chart = unwarped[--warps];
    } else {
      const float3 q = local_point(record, flags, chart.point);
      operand.row = word_row(word);
      operand.rounding = 0x1p-22f * (max3(fabs(q)) + max3(fabs(p)));
      operand.size = dot(record[ROW_HIGH].xyz - record[ROW_LOW].xyz, (float3)(1.0f));
      float4 probe;
      if (is_formula(kind) || is_displace(kind)) {
        probe = probe_expression(records, record, q);
      } else {
        probe = probe_shape(record, kind, q, ALL_FIELDS);
        if (has_field(kind, FIELD_FRACTAL)) {
          trap = probe.x;
          probe.xyz = fractal_gradient(record, kind, q, max(resolution, 8.0f * operand.rounding));
        }
      }
      const float3 gradient = outer_gradient(record, flags, probe.xyz);
      probe.xyz =
          SCENE_WARPS != 0 ? vec3(dot(gradient, chart.x), dot(gradient, chart.y), dot(gradient, chart.z)) : gradient;
      operand.probe = (flags & WORD_NEGATED) ? -probe : probe;
      if (is_displace(kind)) {
        result->probe += operand.probe;
        continue;
      }
    }

    const float k = joint_width(word, p);
    const float weight = is_paint(kind) ? smoothstep(0.0f, 1.0f, 0.5f - (operand.probe.w - 2.0f * resolution) / k)
                                        : join_probes(result, &operand, flags, k, resolution, sampling);
    if (closes) {
      if (is_paint(kind) && weight > 0.0f) material = load_material(records, record, points, trap, 2.0f * resolution);
      material = join_materials(materials[depth], material, weight, flags);
    } else if (weight > 0.0f) {
      material =
          join_materials(material, load_material(records, record, points, trap, 2.0f * resolution), weight, flags);
    }
  } while (!(flags & WORD_LAST));
  return material;
}
