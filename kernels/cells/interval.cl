// Evaluates a tape over a whole cell, and marks the words that cannot move the surface within it.
// After Barbier et al., "Lipschitz Pruning" (2025), with intervals in place of values at the centre.

#include "kernels/cells/cells.h"
#include "kernels/field/bound.cl"

/// The least and greatest value over the cell, before any negation.
typedef float2 Interval;

#define EMPTY ((Interval)(FAR))

typedef struct {
  float3 centre;
  float half_side;
} Cube;

/// One bit for each word whose box meets the cube: whether it is kept. A work-group's masks are interleaved.
typedef struct {
  __local uint* bits;
  uint capacity;
} Mask;

FUNCTION bool mask_keeps(Mask mask, uint index) { return mask.bits[index / 32 * CHILDREN] >> index % 32 & 1; }

/// Clears [begin, end).
FUNCTION void mask_drop(Mask mask, uint begin, uint end) {
  end = min(end, mask.capacity);
  for (uint base = begin / 32 * 32; base < end; base += 32) {
    const uint from_begin = ~0u << (max(begin, base) - base);
    const uint before_end = ~0u >> (base + 32 - min(end, base + 32));
    mask.bits[base / 32 * CHILDREN] &= ~(from_begin & before_end);
  }
}

FUNCTION bool box_meets(Records record, Cube cube) {
  return max3(max(record[ROW_LOW].xyz - cube.centre, cube.centre - record[ROW_HIGH].xyz)) <= cube.half_side;
}

FUNCTION bool box_holds(Records record, Cube cube) {
  return max3(max(record[ROW_LOW].xyz - cube.centre, cube.centre - record[ROW_HIGH].xyz)) < -cube.half_side;
}

/// The least value over the cube of the tangent plane that a probe at `p` gives.
FUNCTION float tangent_minimum(Records record, uint flags, float4 probe, float3 p, Cube cube) {
  const float3 gradient = outer_gradient(record, flags, probe.xyz);
  return probe.w + dot(gradient, cube.centre - p) - cube.half_side * dot(fabs(gradient), (float3)(1.0f));
}

FUNCTION Interval shape_interval(Records record, uint kind, uint flags, Segment ball, float radius, Cube cube,
                                 bool warped) {
  const float4 probe = probe_shape(record, kind, local_point(record, flags, ball.start), ALL_FIELDS);
  Interval interval = probe.w + vec2(-radius, radius) * ball.slack;
  if (has_field(kind, FIELD_FRACTAL)) interval.y = max(interval.y, 0.0f);  // Its depth is a guess.
  if (has_field(kind, FIELD_CONVEX) && !warped) {
    // The tangent at the point nearest to the shape's centre gives the true minimum for balls and upright boxes.
    const float3 nearest = clamp(record[0].xyz, cube.centre - cube.half_side, cube.centre + cube.half_side);
    const float4 there = probe_shape(record, kind, local_point(record, flags, nearest), CONVEX_FIELDS);
    interval.x = max(tangent_minimum(record, flags, probe, cube.centre, cube),
                     tangent_minimum(record, flags, there, nearest, cube));
  }
  return interval;
}

FUNCTION Interval smooth_min_interval(Interval a, Interval b, float k, uint flags) {
  return vec2(smooth_min(a.x, b.x, k, is_chamfer(flags)), smooth_min(a.y, b.y, k, is_chamfer(flags)));
}

/// The accumulator of one group, and the index of its first word.
typedef struct {
  Interval value;
  uint start;
} Chain;

/// Joins the operand that the words [first, last] make.
FUNCTION void join_interval(Chain* chain, Interval operand, Records record, uint2 word, uint first, uint last,
                            Cube cube, Mask mask) {
  const uint flags = word.y;
  const float k = word_blend(word);
  const float reach = record_reach(record) + ((flags & WORD_SEAM) ? k : 0.0f);
  const bool far = operand.x > reach;
  if (is_paint(word_kind(word))) {
    if (far || chain->value.x == FAR) mask_drop(mask, first, last + 1);
  } else if (!(flags & WORD_CUT)) {
    // Where both may be inside, a cut face needs both for its material.
    const bool apart = (flags & WORD_NEGATED) || max(operand.x, chain->value.x) > 0.0f;
    if (far || (apart && operand.x > chain->value.y + k)) {
      mask_drop(mask, first, last + 1);
    } else if (apart && chain->value.x > operand.y + k) {
      // With nothing before it, a group needs no brackets.
      const bool bracketed = first < last && !is_warp(flags);
      mask_drop(mask, chain->start, bracketed ? first + 1 : first);
      if (bracketed) mask_drop(mask, last, last + 1);
      chain->value = operand;
    } else {
      chain->value = smooth_min_interval(chain->value, operand, k, flags);
    }
  } else {
    // The part is never dropped for its cutter, since it gives the cut face its material. And an intersection's
    // operand stays where the box that it has given the others ends, for the sake of smaller cells.
    const bool intersects = flags & WORD_INTERSECT;
    const Interval cut = intersects ? operand : -operand.yx;
    const bool loses = is_corner(flags) ? cut.y < min(chain->value.x, -k) : cut.y < chain->value.x - k;
    if (intersects ? loses && box_holds(record, cube) : loses || far) {
      mask_drop(mask, first, last + 1);
    } else if (is_corner(flags)) {
      chain->value = vec2(rounded_max(chain->value.x, cut.x, k).z, rounded_max(chain->value.y, cut.y, k).z);
    } else {
      chain->value = -smooth_min_interval(-chain->value, -cut, k, flags);
    }
    if (chain->value.x > reach) {
      mask_drop(mask, chain->start, last + 1);
      chain->value = EMPTY;
    }
  }
}

/// Reach allows for a chain of joints, but with one shape near and all the others beyond k there is no chain.
typedef struct {
  uint2 nearest;
  float nearest_value, others, k;
  bool only_unions;
} Loner;

FUNCTION void consider_loner(Loner* loner, uint2 word, float least) {
  if (least < loner->nearest_value) loner->nearest = word;
  loner->others = smooth_min(loner->others, max(least, loner->nearest_value), loner->k, SCENE_CHAMFER);
  loner->nearest_value = min(least, loner->nearest_value);
}

typedef struct {
  bool has_surface;
  uint met;      // Words whose boxes meet the cube.
  uint2 lone;    // The only word that matters, or (0, 0).
  float finest;  // The smallest box among them.
} Verdict;

FUNCTION Verdict judge_words(Records records, Tape tape, uint length, Cube cube, Mask mask) {
  const float radius = 1.7321f * cube.half_side;
  Chain chain = {EMPTY, 0};
  Chain stack[SCENE_GROUP_DEPTH];
  Segment ball = {cube.centre, (float3)(0.0f), 1.0f};
  Segment unwarped[SCENE_WARPS != 0 ? WARP_DEPTH : 1];
  int depth = 0;
  int warps = 0;
  int lost_at = -1;  // The warp within which the cube is no longer a ball, so that nothing is known.
  Loner loner = {(uint2)(0), FAR, FAR, HARD_JOINT, true};
  Verdict verdict = {false, 0, (uint2)(0), FAR};
  for (uint i = 0; i < length; ++i) {
    const uint2 word = tape[i];
    const Records record = word_record(records, word);
    if (!box_meets(record, cube)) continue;
    const uint index = verdict.met++;
    if (index % 32 == 0 && index < mask.capacity) mask.bits[index / 32 * CHILDREN] = ~0u;
    const uint kind = word_kind(word);
    const uint flags = word.y;
    loner.only_unions &= !(flags & (WORD_CUT | WORD_WARP | WORD_REGION)) && !is_displace(kind);
    loner.k = max(loner.k, word_blend(word));

    if (kind == KIND_OPEN) {
      stack[depth++] = chain;
      chain = (Chain){EMPTY, index + 1};
      if (is_warp(flags)) {
        const Warped warped = enter_warp(record, flags, ball, radius);
        if (warped.valid < radius && lost_at < 0) lost_at = warps;
        unwarped[warps++] = ball;
        ball = warped.segment;
      }
      continue;
    }
    Interval operand = vec2(-0.5f * FAR, 0.5f * FAR);
    uint first = index;
    if (kind == KIND_CLOSE || is_paint(kind)) {
      operand = chain.value;
      first = chain.start - 1;
      chain = stack[--depth];
      if (is_warp(flags)) ball = unwarped[--warps];
      if (lost_at == warps) lost_at = -1;
    } else if (is_displace(kind) && chain.value.x == FAR) {
      mask_drop(mask, index, index + 1);
      continue;
    } else if (lost_at < 0 && (is_formula(kind) || is_displace(kind))) {
      const float4 jet = evaluate_word(records, record, local_segment(record, flags, ball), radius, 0.25f * radius);
      operand = clamp(jet_range(jet.xyz, radius) + vec2(-jet.w, jet.w), -0.5f * FAR, 0.5f * FAR);
    } else if (lost_at < 0) {
      operand = shape_interval(record, kind, flags, ball, radius, cube, warps > 0);
    }
    if (is_displace(kind)) {
      chain.value += clamp(operand, -record[1].w, record[1].w);
      continue;
    }
    if (first == index) {
      consider_loner(&loner, word, operand.x);
      verdict.finest = min(verdict.finest, max3(record[ROW_HIGH].xyz - record[ROW_LOW].xyz));
    }
    join_interval(&chain, operand, record, word, first, index, cube, mask);
  }
  verdict.has_surface = chain.value.x <= 0.0f && chain.value.y >= 0.0f;
  if (loner.only_unions && loner.others > loner.k) verdict.lone = loner.nearest;
  return verdict;
}
