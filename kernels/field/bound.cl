// A straight line that the field stays above along a stretch of a ray.
//
// Sphere tracing assumes that the field falls as fast as it can, and so crawls along surfaces that a ray grazes.
// A convex field lies above its tangent and below its chord, a minimum of lines above its chord, and a maximum above
// either of them. So one pass over the tape gives a line that is exact at the start. Stepping to its root never
// overshoots, hits a plane in one step, converges like Newton's method, and usually clears a whole cell at once.

#include "kernels/field/expression.cl"

typedef GLOBAL const uint2* Tape;

/// A line, by its values at the start and the end of the stretch.
typedef float2 Line;

typedef struct {
  Line line;
  /// It holds for this distance only, where that is less than the stretch.
  float valid;
  /// How far the start may lie below the field, because octaves of noise were left out.
  float error;
  /// Two faces may coincide here, so the field may touch zero without crossing it.
  bool contested;
  /// A shorter stretch would give a much better line.
  bool curved;
  /// It holds a fractal, whose field only comes near zero.
  bool fractal;
  /// It holds a formula, whose small values need not mean that a surface is near.
  bool formula;
} Bound;

/// WORD_NEGATED and WORD_MAX are reversed for a ray inside a solid, which marches the negated field.
enum { FROM_OUTSIDE = 0, FROM_INSIDE = WORD_NEGATED | WORD_MAX };

/// Most words have none of these: an upright convex shape in a union. They, and such shapes that cut smoothly, get
/// a copy of the code with no tests in it.
enum { UNCOMMON_FLAGS = WORD_IRREGULAR | WORD_MATRIX | WORD_MAX | WORD_NEGATED | WORD_CHAMFER | WORD_REGION };

FUNCTION float empty_value(uint flags) { return (flags & WORD_NEGATED) ? -FAR : FAR; }

/// `fields` is as for `probe_shape`.
FUNCTION Line shape_line(Records record, uint kind, uint flags, Segment outer, float length, int fields) {
  const Segment segment = local_segment(record, flags, outer);
  const float4 probe = probe_shape(record, kind, segment.start, fields);
  const bool negated = flags & WORD_NEGATED;
  const float here = negated ? -probe.w : probe.w;
  float there;
  if (fields != CONVEX_FIELDS && !has_field(kind, FIELD_CONVEX)) {
    there = here - norm(segment.direction) * length;
  } else if (negated) {
    there = -probe_shape(record, kind, segment.start + segment.direction * length, CONVEX_FIELDS).w;
  } else {
    there = here + dot(probe.xyz, segment.direction) * length;
  }
  return vec2(here, SCENE_WARPS != 0 ? there - segment.slack * length : there);
}

FUNCTION Line jet_line(float4 jet_and_error, uint flags, float length) {
  const Jet jet = (flags & WORD_NEGATED) ? jet_negate(jet_and_error.xyz) : jet_and_error.xyz;
  return clamp(vec2(jet.x, jet.x + jet.y * length) - jet_and_error.w, -FAR, FAR);
}

FUNCTION Line join_lines(Line a, Line b, uint flags, float k) {
  if (is_corner(flags)) {
    if (!(flags & WORD_MAX)) return -vec2(rounded_max(-a.x, -b.x, k).z, rounded_max(-a.y, -b.y, k).z);
    const float3 corner = rounded_max(a.x, b.x, k);
    return vec2(corner.z, corner.z + corner.x * (a.y - a.x) + corner.y * (b.y - b.x));
  }
  const bool chamfer = is_chamfer(flags);
  if (!(flags & WORD_MAX)) return vec2(smooth_min(a.x, b.x, k, chamfer), smooth_min(a.y, b.y, k, chamfer));
  const float overlap = joint_overlap(a.x, b.x, k);
  const Line winner = a.x > b.x ? a : b;
  const Line loser = a.x > b.x ? b : a;
  const float2 depth = joint_depth(overlap, k, chamfer);
  return winner + depth + vec2(0.0f, joint_share(overlap, chamfer) * ((loser.y - loser.x) - (winner.y - winner.x)));
}

/// Returns the word that closes the group which `tape` is in.
FUNCTION Tape skip_group(Tape tape) {
  for (int depth = 0;; ++tape) {
    const uint kind = word_kind(*tape);
    if (kind == KIND_OPEN) ++depth;
    if ((kind == KIND_CLOSE || kind == KIND_PAINT) && depth-- == 0) return tape;
  }
}

/// How far a ray runs before it meets a record's box. Far from their boxes, warps and formulas are too steep to march.
FUNCTION float distance_to_box(Records record, Segment ray) {
  const float3 inverse = 1.0f / copysign(max(fabs(ray.direction), 1e-12f), ray.direction);
  const float3 to_low = (record[ROW_LOW].xyz - ray.start) * inverse;
  const float3 to_high = (record[ROW_HIGH].xyz - ray.start) * inverse;
  const float enter = max(max3(min(to_low, to_high)), 0.0f);
  return enter <= min3(max(to_low, to_high)) ? enter : FAR;
}

/// `resolution` is the size below which the ray cares for no detail; `tolerance` is the error that it allows in noise.
FUNCTION Bound bound_field(Records records, Tape tape, uint side, Segment ray, float length, float resolution,
                           float tolerance) {
  Segment segment = ray;
  Bound bound = {(Line)(empty_value(side)), FAR, 0.0f, false, false, false, false};
  Line stack[SCENE_GROUP_DEPTH];
  Segment unwarped[SCENE_WARPS != 0 ? WARP_DEPTH : 1];
  int depth = 0;
  int warps = 0;
  uint flags;
  do {
    const uint2 word = *tape++;
    const Records record = word_record(records, word);
    const uint kind = word_kind(word);
    flags = word.y ^ side;
    if (!(flags & UNCOMMON_FLAGS)) {
      bound.line =
          join_lines(bound.line, shape_line(record, kind, 0, segment, length, CONVEX_FIELDS), 0, word_blend(word));
      continue;
    }
    if ((flags & (UNCOMMON_FLAGS | WORD_SEAM)) == (WORD_MAX | WORD_NEGATED)) {
      bound.line = join_lines(bound.line, shape_line(record, kind, WORD_NEGATED, segment, length, CONVEX_FIELDS),
                              WORD_MAX, word_blend(word));
      continue;
    }
    if (USES_KIND(KIND_PAINT) && (flags & WORD_REGION)) continue;

    Line operand;
    if (kind >= KIND_FIRST_SHAPE) {
      operand = shape_line(record, kind, flags, segment, length, ALL_FIELDS);
      bound.fractal |= has_field(kind, FIELD_FRACTAL);
    } else if (is_formula(kind)) {
      const float clear = distance_to_box(record, ray);
      if (clear > resolution) {
        bound.valid = min(bound.valid, clear);
        continue;
      }
      operand =
          jet_line(evaluate_word(records, record, local_segment(record, flags, segment), length, 0.0f), flags, length);
      bound.curved = bound.formula = true;
    } else if (is_displace(kind)) {
      const float matters_below = record_reach(record) + 2.0f * resolution;
      const float amplitude = record[1].w;
      if (fabs(bound.line.x) > amplitude + matters_below) {
        bound.line -= amplitude;
        continue;
      }
      const float4 noise = evaluate_word(records, record, local_segment(record, flags, segment), length, tolerance);
      bound.line += jet_line(noise, flags, length);
      if (fabs(bound.line.x) < matters_below + 2.0f * noise.w) bound.error += 2.0f * noise.w;
      bound.curved = true;
      continue;
    } else if (is_restart(kind)) {
      bound.line = (Line)(empty_value(flags));
      continue;
    } else if (is_swap(kind)) {
      const Line stacked = stack[depth - 1];
      stack[depth - 1] = bound.line;
      bound.line = stacked;
      continue;
    } else if (kind == KIND_OPEN) {
      stack[depth++] = bound.line;
      bound.line = (Line)(empty_value(flags));
      if (!is_warp(flags)) continue;
      unwarped[warps++] = segment;
      const Warped warped = enter_warp(record, flags, segment, length);
      const float clear = max(warped.clear, distance_to_box(record, ray));
      if (clear > resolution) tape = skip_group(tape);
      bound.valid = min(bound.valid, clear > resolution ? clear : warped.valid);
      bound.curved |= clear <= resolution && warped.segment.slack > 0.0f;
      segment = warped.segment;
      continue;
    } else {
      operand = bound.line;
      bound.line = stack[--depth];
      if (is_warp(flags)) segment = unwarped[--warps];
    }
    const float k = joint_width(word, ray.start);
    if ((flags & WORD_SEAM) && (flags & WORD_MAX))
      bound.contested |= fabs(bound.line.x) + fabs(operand.x) < 4.0f * resolution + k;
    bound.line = join_lines(bound.line, operand, flags, k);
  } while (!(flags & WORD_LAST));
  return bound;
}
