// A straight line that the field stays above along a stretch of a ray.
//
// Sphere tracing assumes that the field falls as fast as it can, and so crawls along surfaces that a ray grazes.
// A convex field lies above its tangent and below its chord, a minimum of lines above its chord, and a maximum above
// either of them. So one pass over the tape gives a line that is exact at the start. Stepping to its root never
// overshoots, hits a plane in one step, converges like Newton's method, and usually clears a whole cell at once.

#include "kernels/field/function_line.cl"
#include "kernels/field/noise_word.cl"
#include "kernels/field/warp.cl"

/// WORD_NEGATED and WORD_MAX are reversed for a ray inside a solid, which marches the negated field.
enum { FROM_OUTSIDE = 0, FROM_INSIDE = WORD_NEGATED | WORD_MAX };

/// Most words have none of these: an upright convex shape in a union. They, and such shapes that cut smoothly, get
/// a copy of the code with no tests in it.
enum { UNCOMMON_FLAGS = WORD_IRREGULAR | WORD_MATRIX | WORD_MAX | WORD_NEGATED | WORD_CHAMFER | WORD_REGION };

#define FUNCTION_KINDS (1ul << KIND_SOLID | 1ul << KIND_ESTIMATE)

FUNCTION float empty_value(uint flags) { return (flags & WORD_NEGATED) ? -FAR : FAR; }

/// `fields` is as for `probe_shape`.
FUNCTION Line shape_line(Records record, uint kind, uint flags, Segment outer, float length, int fields) {
  const Segment segment = local_segment(record, flags, outer);
  const float4 probe = probe_shape(record, kind, segment.start, fields);
  const bool negated = flags & WORD_NEGATED;
  const float here = negated ? -probe_value(probe) : probe_value(probe);
  float there;
  if (fields != CONVEX_FIELDS && !has_field(kind, FIELD_CONVEX)) {
    there = here - norm(segment.direction) * length;
  } else if (negated) {
    there = -probe_value(probe_shape(record, kind, segment.start + segment.direction * length, CONVEX_FIELDS));
  } else {
    there = here + dot(probe_gradient(probe), segment.direction) * length;
  }
  return vec2(here, SCENE_WARPS != 0 ? there - segment.slack * length : there);
}

FUNCTION Line jet_line(RoughJet rough, uint flags, float length) {
  const Jet jet = (flags & WORD_NEGATED) ? jet_negate(rough_jet(rough)) : rough_jet(rough);
  return clamp(vec2(jet_value(jet), jet_value(jet) + jet_least_slope(jet) * length) - rough_error(rough), -FAR, FAR);
}

FUNCTION Line join_lines(Line a, Line b, uint flags, float k) {
  if (is_corner(flags)) {
    if (!(flags & WORD_MAX))
      return -vec2(rounded_max_value(-line_start(a), -line_start(b), k),
                   rounded_max_value(-line_end(a), -line_end(b), k));
    const float3 corner = rounded_max(line_start(a), line_start(b), k);
    const float start = probe_value_2d(corner);
    const float2 weights = probe_gradient_2d(corner);
    return vec2(start, start + weights.x * line_rise(a) + weights.y * line_rise(b));
  }
  const bool chamfer = is_chamfer(flags);
  if (!(flags & WORD_MAX))
    return vec2(smooth_min(line_start(a), line_start(b), k, chamfer), smooth_min(line_end(a), line_end(b), k, chamfer));
  const float overlap = joint_overlap(line_start(a), line_start(b), k);
  const Line winner = line_start(a) > line_start(b) ? a : b;
  const Line loser = line_start(a) > line_start(b) ? b : a;
  const float2 depth = joint_depth(overlap, k, chamfer);
  return winner + depth + vec2(0.0f, joint_share(overlap, chamfer) * (line_rise(loser) - line_rise(winner)));
}

/// The share changes by little along the stretch, and takes the line down by no more than that share of their gap.
FUNCTION Line morph_lines(Line a, Line b, Jet amount, float length) {
  const Line gap = fabs(b - a);
  const float drift = min(jet_deviation(amount, length), 1.0f) * max(line_start(gap), line_end(gap));
  return a * (1.0f - jet_value(amount)) + b * jet_value(amount) - vec2(0.0f, drift);
}

/// Returns the word that closes the group which `tape` is in.
FUNCTION Tape skip_group(Tape tape) {
  for (int depth = 0;; ++tape) {
    const uint kind = word_kind(*tape);
    if (kind == KIND_OPEN) ++depth;
    if (closes_group(kind) && depth-- == 0) return tape;
  }
}

/// How far a ray runs before it meets a record's box. Far from their boxes, warps and functions are too steep to march.
FUNCTION float distance_to_box(Records record, Segment ray) {
  const Interval within = cross_box(record_low(record), record_high(record), ray.start, ray.direction);
  const float enter = max(low_end(within), 0.0f);
  return enter <= high_end(within) ? enter : FAR;
}

/// `resolution` is the size below which the ray cares for no detail; `tolerance` is the error that it allows in noise.
/// `kinds` is a constant, with a bit for each that the tape may hold.
FUNCTION Bound bound_field(Records records, Tape tape, uint side, Segment ray, float length, float resolution,
                           float tolerance, ulong kinds) {
  Segment segment = ray;
  Bound bound = {(Line)(empty_value(side)), FAR, 0.0f, false, false, false, false, false, false, 0.0f, 0.0f};
  Line stack[SCENE_GROUP_DEPTH];
  Segment unwarped[SCENE_WARPS != 0 ? WARP_DEPTH : 1];
  int depth = 0;
  int warps = 0;
  uint flags;
  do {
    const uint2 word = *tape++;
    const Records record = word_record(records, word);
    const uint kind = word_kind(word);
    flags = word_flags(word) ^ side;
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
    } else if (kind >= KIND_SOLID && (kinds & FUNCTION_KINDS)) {
      const float clear = distance_to_box(record, ray);
      if (clear > resolution) {
        bound.valid = min(bound.valid, clear);
        continue;
      }
      const bool solid = (kinds >> KIND_SOLID & 1) && (kind == KIND_SOLID || !(kinds >> KIND_ESTIMATE & 1));
      operand = solid ? solid_line(records, record, flags, segment, length, resolution, &bound)
                      : estimate_line(records, record, flags, segment, length);
      bound.fractal |= !solid;
    } else if (is_displace(kind)) {
      const float matters_below = record_reach(record) + 2.0f * resolution;
      const float amplitude = call_amplitude(record[ROW_PARAMETERS]);
      if (fabs(line_start(bound.line)) > amplitude + matters_below) {
        bound.line -= amplitude;
        continue;
      }
      const RoughJet noise = evaluate_word(records, record, local_segment(record, flags, segment), length, tolerance);
      bound.line += jet_line(noise, flags, length);
      if (fabs(line_start(bound.line)) < matters_below + 2.0f * rough_error(noise))
        bound.error += 2.0f * rough_error(noise);
      bound.curved = true;
      if (ROUTINES_IN(FOR_EACH_NUMBER) > 0) bound.sampled = true;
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
      const Warped warped = enter_warp(records, record, flags, segment, length, resolution + SLIVER);
      // Within a morph a value matters however large it is.
      const bool always_matters = USES_KIND(KIND_MORPH) && record_reach(record) >= FAR;
      const float clear = max(always_matters ? 0.0f : warped.clear, distance_to_box(record, ray));
      if (clear > resolution) tape = skip_group(tape);
      bound.valid = min(bound.valid, clear > resolution ? clear : warped.valid);
      bound.curved |= clear <= resolution && warped.segment.slack > 0.0f;
      if (is_deform(record) && clear <= resolution) bound.sampled = true;
      bound.may_jump |= is_deform(record) && warped.may_jump;
      segment = warped.segment;
      continue;
    } else {
      operand = bound.line;
      bound.line = stack[--depth];
      if (is_warp(flags)) segment = unwarped[--warps];
      if (is_morph(kind)) {
        const Jet amount = morph_amount(records, record, local_segment(record, flags, segment), length);
        bound.line = morph_lines(bound.line, operand, amount, length);
        bound.curved |= jet_deviation(amount, length) > 0.0f;
        if (ROUTINES_IN(FOR_EACH_NUMBER) > 0) bound.sampled = true;
        continue;
      }
    }
    const float k = joint_width(word, ray.start);
    if ((flags & WORD_SEAM) && (flags & WORD_MAX))
      bound.contested |= fabs(line_start(bound.line)) + fabs(line_start(operand)) < 4.0f * resolution + k;
    bound.line = join_lines(bound.line, operand, flags, k);
  } while (!(flags & WORD_LAST));
  return bound;
}
