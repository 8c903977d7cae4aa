// The value, gradient and material at a point: one pass over a tape.

#include "kernels/field/bound.cl"
#include "kernels/field/material.cl"

/// Where a ray has hit, the normal matters more than the value. Any other point needs its exact value, and the
/// same answer from every tape that is right within the band.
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

/// By differences. On each axis the gentler side counts if the two disagree, since the other then holds a jump.
FUNCTION Chart deform_chart(Records records, Records record, uint flags, Chart chart, float resolution) {
  const float3 p = local_point(record, flags, chart.point);
  const float4 warp = record[ROW_PARAMETERS];
  const float lever =
      max3(fabs(p)) + 0.25f * deform_scale(warp) * max3(function_half_size(records + deform_function(warp)));
  const float step = max(DIFFERENCE_WIDTH * resolution, LEAST_DIFFERENCE * lever);
  float3 ahead;
#pragma unroll 1
  for (int i = -1; i < 6; ++i) {
    const float3 along = local_segment(record, flags, (Segment){p, chart.x, 0.0f}).direction;
    const float shift = i < 0 ? 0.0f : ((i & 1) ? -step : step) * rsqrt(dot(along, along) + SLIVER);
    const float3 there = deform_point(records, warp, p + shift * along);
    if (i < 0) chart.point = there;
    const float3 slope = (there - chart.point) / shift;
    if (i > 0 && (i & 1)) {
      const float3 gentler = dot(slope, slope) < dot(ahead, ahead) ? slope : ahead;
      const float3 mean = 0.5f * (slope + ahead);
      chart = (Chart){chart.point, chart.y, chart.z, norm(slope - ahead) < 0.5f * norm(mean) ? mean : gentler};
    }
    ahead = slope;
  }
  return chart;
}

FUNCTION Chart warp_chart(Records records, Records record, uint flags, Chart chart, float resolution) {
  if (is_deform(record)) return deform_chart(records, record, flags, chart, resolution);
  const float3 outer_point = chart.point;
  for (int axis = 0; axis < 3; ++axis) {  // Each axis takes its turn as x.
    const Segment warped =
        enter_built_in_warp(record, local_segment(record, flags, (Segment){outer_point, chart.x, 0.0f}), 0.0f).segment;
    chart = (Chart){warped.start, chart.y, chart.z, warped.direction};
  }
  return chart;
}

FUNCTION float3 scene_gradient(Chart chart, float3 gradient) {
  return SCENE_WARPS != 0 ? vec3(dot(gradient, chart.x), dot(gradient, chart.y), dot(gradient, chart.z)) : gradient;
}

FUNCTION float4 probe_noise(Records records, Records record, float3 p) {
  float4 probe = (float4)(0.0f);
#pragma unroll 1
  for (int axis = 0; axis < 3; ++axis) {
    const float3 direction = axis_vector(axis);
    const Jet jet = rough_jet(evaluate_word(records, record, (Segment){p, direction, 0.0f}, 0.0f, 0.0f));
    probe = make_probe(probe_gradient(probe) + direction * 0.5f * (jet_least_slope(jet) + jet_greatest_slope(jet)),
                       jet_value(jet));
  }
  return probe;
}

/// Differences over a tetrahedron as small as the ray resolves.
FUNCTION float3 fractal_gradient(Records record, uint kind, float3 p, float size) {
  float3 sum = (float3)(0.0f);
#pragma unroll 1
  for (int i = 0; i < 4; ++i) {
    const float3 corner = tetrahedron_corner(i);
    sum += corner * probe_value(probe_shape(record, kind, p + corner * size, FRACTAL_FIELDS));
  }
  return unit(sum / size);
}

/// Joins `operand`'s probe to `*into`'s, and returns the weight of its material.
FUNCTION float join_probes(Sample* into, const Sample* operand, uint flags, float k, float resolution,
                           Sampling sampling) {
  const float4 a = into->probe;
  const float4 b = operand->probe;
  const float upwards = (flags & WORD_MAX) ? 1.0f : -1.0f;
  if (is_corner(flags)) {
    const float3 corner = rounded_max(upwards * probe_value(a), upwards * probe_value(b), k);
    const float2 weights = probe_gradient_2d(corner);
    into->probe =
        make_probe(probe_gradient(a) * weights.x + probe_gradient(b) * weights.y, upwards * probe_value_2d(corner));
    return 0.0f;
  }
  const bool unites = !(flags & WORD_CUT);
  const bool hard = k < 2.0f * HARD_JOINT || (unites && (flags & WORD_SEAM));
  const float rounding = hard ? into->rounding + operand->rounding : 0.0f;
  float height_a = upwards * probe_value(a);
  float height_b = upwards * probe_value(b);
  // A function's values may have any scale, so on the surface of a hard joint they are compared as distances. Away from
  // it the values themselves count, as they do for the marcher, since a smooth joint may take them up.
  if (USES_KIND(KIND_SOLID) && sampling == ON_SURFACE && hard) {
    const float distance_a = height_a * rsqrt(dot(probe_gradient(a), probe_gradient(a)) + 1e-24f);
    const float distance_b = height_b * rsqrt(dot(probe_gradient(b), probe_gradient(b)) + 1e-24f);
    if (fabs(max(distance_a, distance_b)) < 16.0f * resolution + rounding) {
      height_a = distance_a;
      height_b = distance_b;
    }
  }
  const bool wins = height_b - height_a > rounding;
  const float overlap = hard ? 0.0f : joint_overlap(probe_value(a), probe_value(b), k);
  const float share = joint_share(overlap, is_chamfer(flags));
  into->probe =
      make_probe(probe_gradient(a) + (probe_gradient(b) - probe_gradient(a)) * (wins ? 1.0f - share : share),
                 (wins ? probe_value(b) : probe_value(a)) + upwards * joint_depth(overlap, k, is_chamfer(flags)));
  if (wins) into->rounding = operand->rounding;

  // Where parts share a face, or overlap within a cut, the smaller shows: an inlay, or the core of a cutaway.
  const bool both = hard && unites &&
                    (fabs(height_b - height_a) <= rounding ||
                     (!(flags & WORD_NEGATED) && max(probe_value(a), probe_value(b)) < -4.0f * resolution));
  const bool shows = both ? operand->size < 0.999f * into->size : wins;
  if (shows && unites) {
    into->row = operand->row;
    into->size = operand->size;
  }
  return shows ? 1.0f - 0.5f * overlap * overlap : 0.5f * overlap * overlap;
}

/// Mixes `operand` into `*into`, and returns its share.
FUNCTION float morph_samples(Sample* into, const Sample* operand, float4 amount) {
  const float share = clamp(probe_value(amount), 0.0f, 1.0f);
  const float gap = share == probe_value(amount) ? probe_value(operand->probe) - probe_value(into->probe) : 0.0f;
  into->probe = into->probe * (1.0f - share) + operand->probe * share + make_probe(probe_gradient(amount) * gap, 0.0f);
  into->rounding = max(into->rounding, operand->rounding);
  if (share > 0.5f) {
    into->row = operand->row;
    into->size = operand->size;
  }
  return share;
}

/// Whether an operand is a cutter beyond its reach, which cells leave out. It cannot move the surface, but deep inside
/// the part it would still win, and lend its material to the faces that later cutters make there. `leeway` is how far
/// the point may lie from where it should.
FUNCTION bool is_distant_cutter(Records record, uint flags, float4 probe, float leeway) {
  if ((flags & (WORD_CUT | WORD_INTERSECT)) != WORD_CUT) return false;
  const float beyond = ((flags & WORD_MAX) ? -probe_value(probe) : probe_value(probe)) - record_reach(record);
  // Only a function, noise or a warp makes a field steeper than 1.
  const bool may_be_steep =
      USES_KIND(KIND_SOLID) || USES_KIND(KIND_DISPLACE) || USES_KIND(KIND_MORPH) || SCENE_WARPS != 0;
  return beyond > leeway * (may_be_steep ? norm(probe_gradient(probe)) : 1.0f);
}

FUNCTION void clear_sample(Sample* sample, uint flags) {
  sample->probe = make_probe((float3)(0.0f), empty_value(flags));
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
FUNCTION Material sample_field(Records records, Tape tape, float3 p, float resolution, Sampling sampling,
                               Sample* result) {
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
    flags = word_flags(word);
    if (kind == KIND_OPEN) {
      materials[depth] = weigh_materials(material, 1.0f, NO_MATERIAL, 0.0f);
      copy_sample(&stack[depth++], result);
      material = NO_MATERIAL;
      clear_sample(result, flags);
      if (is_warp(flags)) {
        unwarped[warps++] = chart;
        chart = warp_chart(records, record, flags, chart, resolution);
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
    const bool closes = closes_group(kind);
    if (closes) {
      copy_sample(&operand, result);
      copy_sample(result, &stack[--depth]);
      if (is_warp(flags)) chart = unwarped[--warps];
      if (is_morph(kind)) {
        const float4 amount = probe_noise(records, record, local_point(record, flags, chart.point));
        const float3 gradient = scene_gradient(chart, outer_gradient(record, flags, probe_gradient(amount)));
        const float share = morph_samples(result, &operand, make_probe(gradient, probe_value(amount)));
        material = weigh_materials(materials[depth], 1.0f - share, material, share);
        continue;
      }
    } else {
      const float3 q = local_point(record, flags, chart.point);
      operand.row = word_row(word);
      operand.rounding = ROUNDING_ERROR * (max3(fabs(q)) + max3(fabs(p)));
      operand.size = dot(record_high(record) - record_low(record), (float3)(1.0f));
      float4 probe;
      const bool is_function = is_solid(kind) || is_estimate(kind);
      if (is_function) {
        probe = is_solid(kind) ? probe_function(records, record, KIND_SOLID, flags, chart.point, resolution)
                               : probe_function(records, record, KIND_ESTIMATE, flags, chart.point, resolution);
        if (SCENE_PATTERNS) trap = trap_of(records, record, flags, chart.point);
      } else if (is_displace(kind)) {
        probe = probe_noise(records, record, q);
      } else {
        probe = probe_shape(record, kind, q, ALL_FIELDS);
        if (has_field(kind, FIELD_FRACTAL)) {
          trap = probe_trap(probe);
          probe = make_probe(fractal_gradient(record, kind, q, max(resolution, 8.0f * operand.rounding)),
                             probe_value(probe));
        }
      }
      const float3 gradient =
          is_function ? probe_gradient(probe) : outer_gradient(record, flags, probe_gradient(probe));
      probe = make_probe(scene_gradient(chart, gradient), probe_value(probe));
      operand.probe = (flags & WORD_NEGATED) ? -probe : probe;
      if (is_displace(kind)) {
        result->probe += operand.probe;
        continue;
      }
    }

    const float k = joint_width(word, p);
    if (sampling == ANY_POINT && is_distant_cutter(record, flags, operand.probe, 0.0f))
      clear_sample(&operand, (flags & WORD_MAX) ? WORD_NEGATED : 0);
    float weight = is_paint(kind) ? smoothstep(0.0f, 1.0f, 0.5f - (probe_value(operand.probe) - 2.0f * resolution) / k)
                                  : join_probes(result, &operand, flags, k, resolution, sampling);
    if (sampling == ON_SURFACE && weight > 0.0f && (flags & WORD_CUT)) {
      // A ray stops up to a resolution or two beside the surface, and a seam moves that by less than its k.
      const float leeway = 2.0f * (resolution + operand.rounding) + ((flags & WORD_SEAM) ? k : 0.0f);
      if (is_distant_cutter(record, flags, operand.probe, leeway)) weight = 0.0f;
    }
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
