// Evaluates a tape over a whole cell, and marks the words that cannot move the surface within it.
// After Barbier et al., "Lipschitz Pruning" (2025), with intervals in place of values at the centre.

#include "kernels/cells/cells.h"
#include "kernels/field/bound.cl"

// Intervals hold the values over the cell before any negation.
#define EMPTY ((Interval)(FAR))
#define UNKNOWN vec2(-0.5f * FAR, 0.5f * FAR)

/// From the centre of a cube to a corner, for each unit of half its side: √3, rounded up.
#define HALF_DIAGONAL 1.7321f
/// The error that is allowed in noise, for each unit of the cell's radius. Finer octaves would hardly narrow an
/// interval.
#define NOISE_TOLERANCE 0.25f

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
  return max3(max(record_low(record) - cube.centre, cube.centre - record_high(record))) <= cube.half_side;
}

FUNCTION bool box_holds(Records record, Cube cube) {
  return max3(max(record_low(record) - cube.centre, cube.centre - record_high(record))) < -cube.half_side;
}

/// The least value over the cube of the tangent plane that a probe at `p` gives.
FUNCTION float tangent_minimum(Records record, uint flags, float4 probe, float3 p, Cube cube) {
  const float3 gradient = outer_gradient(record, flags, probe_gradient(probe));
  return probe_value(probe) + dot(gradient, cube.centre - p) - cube.half_side * dot(fabs(gradient), (float3)(1.0f));
}

FUNCTION Interval shape_interval(Records record, uint kind, uint flags, Segment ball, float radius, Cube cube,
                                 bool warped) {
  const float4 probe = probe_shape(record, kind, local_point(record, flags, ball.start), ALL_FIELDS);
  Interval interval = probe_value(probe) + vec2(-radius, radius) * ball.slack;
  // A fractal's depth is a guess.
  if (has_field(kind, FIELD_FRACTAL)) interval = vec2(low_end(interval), max(high_end(interval), 0.0f));
  if (has_field(kind, FIELD_CONVEX) && !warped) {
    // The tangent at the point nearest to the shape's centre gives the true minimum for balls and upright boxes.
    const float3 nearest = clamp(record_centre(record), cube.centre - cube.half_side, cube.centre + cube.half_side);
    const float4 there = probe_shape(record, kind, local_point(record, flags, nearest), CONVEX_FIELDS);
    const float least = max(tangent_minimum(record, flags, probe, cube.centre, cube),
                            tangent_minimum(record, flags, there, nearest, cube));
    interval = vec2(least, high_end(interval));
  }
  return interval;
}

FUNCTION Interval smooth_min_interval(Interval a, Interval b, float k, uint flags) {
  return vec2(smooth_min(low_end(a), low_end(b), k, is_chamfer(flags)),
              smooth_min(high_end(a), high_end(b), k, is_chamfer(flags)));
}

FUNCTION Interval morph_intervals(Interval a, Interval b, Interval amount) {
  const Interval least = a * (1.0f - low_end(amount)) + b * low_end(amount);
  const Interval most = a * (1.0f - high_end(amount)) + b * high_end(amount);
  return vec2(min(low_end(least), low_end(most)), max(high_end(least), high_end(most)));
}

/// The shape of a union that comes nearest, and the least value of the union without it. Reach allows for many joints
/// in a row, but where the others stay beyond k, that one shape is all that matters.
typedef struct {
  uint position;  // In the tape.
  float least;
  float others;
} Nearest;

/// The accumulator of one group, and the index of its first word.
typedef struct {
  Interval value;
  uint start;
  Nearest nearest;
} Chain;

FUNCTION Chain empty_chain(uint start) { return (Chain){EMPTY, start, {0, FAR, FAR}}; }

/// Comes before the operand, whose least value is `least`, is joined.
FUNCTION void join_nearest(Chain* chain, Nearest operand, float least, float k, uint flags) {
  const bool nearer = operand.least < chain->nearest.least;
  const float others = smooth_min(nearer ? low_end(chain->value) : chain->nearest.others,
                                  nearer ? operand.others : least, k, is_chamfer(flags));
  if (nearer) chain->nearest = operand;
  chain->nearest.others = others;
}

/// Joins the operand that the words [first, last] make. If it is `swapped`, those make the part instead, and the words
/// before them the cutter.
FUNCTION void join_interval(Chain* chain, Interval operand, Records record, uint2 word, float k, uint first, uint last,
                            bool swapped, Cube cube, Mask mask) {
  const uint flags = word_flags(word);
  const float reach = record_reach(record) + ((flags & WORD_SEAM) ? k : 0.0f);
  const bool far = low_end(operand) > reach;
  if (is_paint(word_kind(word))) {
    if (far || low_end(chain->value) == FAR) mask_drop(mask, first, last + 1);
  } else if (!(flags & WORD_CUT)) {
    // Where both may be inside, a cut face needs both for its material.
    const bool apart = (flags & WORD_NEGATED) || max(low_end(operand), low_end(chain->value)) > 0.0f;
    if (far || (apart && low_end(operand) > high_end(chain->value) + k)) {
      mask_drop(mask, first, last + 1);
    } else if (apart && low_end(chain->value) > high_end(operand) + k) {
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
    const Interval cut = intersects ? operand : -reversed(operand);
    const bool loses =
        is_corner(flags) ? high_end(cut) < min(low_end(chain->value), -k) : high_end(cut) < low_end(chain->value) - k;
    if (intersects ? loses && box_holds(record, cube) : loses || far) {
      if (swapped) mask_drop(mask, chain->start, first + 1);
      mask_drop(mask, swapped ? last - 1 : first, last + 1);
    } else if (is_corner(flags)) {
      chain->value = vec2(rounded_max_value(low_end(chain->value), low_end(cut), k),
                          rounded_max_value(high_end(chain->value), high_end(cut), k));
    } else {
      chain->value = -smooth_min_interval(-chain->value, -cut, k, flags);
    }
    if (low_end(chain->value) > reach) {
      mask_drop(mask, chain->start, last + 1);
      chain->value = EMPTY;
    }
  }
}

typedef struct {
  bool needs_tape;  // The field may come within the band of zero.
  bool inside;      // It stays below that.
  uint met;         // Words whose boxes meet the cube.
  uint2 lone;       // The only word that matters, or one of row 0.
  float finest;     // The smallest box among them.
} Verdict;

FUNCTION Verdict judge_words(Records records, Tape tape, uint length, Cube cube, float band, Mask mask) {
  const float radius = HALF_DIAGONAL * cube.half_side;
  Chain chain = empty_chain(0);
  Chain stack[SCENE_GROUP_DEPTH];
  Segment ball = {cube.centre, (float3)(0.0f), 1.0f};
  Segment unwarped[SCENE_WARPS != 0 ? WARP_DEPTH : 1];
  int depth = 0;
  int warps = 0;
  int lost_at = -1;  // The warp within which the cube is no longer a ball, so that nothing is known.
  bool swapped = false;
  bool only_unions = true;
  float widest_joint = HARD_JOINT;
  Verdict verdict = {false, false, 0, (uint2)(0), FAR};
  for (uint i = 0; i < length; ++i) {
    const uint2 word = tape[i];
    const Records record = word_record(records, word);
    if (!box_meets(record, cube)) continue;
    const uint index = verdict.met++;
    if (index % 32 == 0 && index < mask.capacity) mask.bits[index / 32 * CHILDREN] = ~0u;
    const uint kind = word_kind(word);
    const uint flags = word_flags(word);
    const float k = joint_width(word, fabs(cube.centre) + cube.half_side);
    only_unions &= !(flags & (WORD_CUT | WORD_WARP | WORD_REGION)) && !is_displace(kind) && !is_morph(kind);
    widest_joint = max(widest_joint, k);
    if (is_restart(kind)) {
      chain.start = index + 1;  // It stays for as long as its part does, whatever becomes of the cutter's words.
      continue;
    }
    if (is_swap(kind)) {
      const Interval cutter = stack[depth - 1].value;
      stack[depth - 1].value = chain.value;
      --stack[depth - 1].start;  // Back to the RESTART.
      chain.value = cutter;
      swapped = true;
      continue;
    }

    if (kind == KIND_OPEN) {
      stack[depth++] = chain;
      chain = empty_chain(index + 1);
      if (is_warp(flags)) {
        const Warped warped = enter_warp(records, record, flags, ball, radius, 0.0f);
        if (warped.valid < radius && lost_at < 0) lost_at = warps;
        unwarped[warps++] = ball;
        ball = warped.segment;
      }
      continue;
    }
    Interval operand = UNKNOWN;
    uint first = index;
    Nearest nearest = chain.nearest;
    if (closes_group(kind)) {
      operand = chain.value;
      first = chain.start - 1;
      chain = stack[--depth];
      if (is_warp(flags)) ball = unwarped[--warps];
      if (lost_at == warps) lost_at = -1;
      if (is_morph(kind)) {
        const Interval amount =
            lost_at >= 0 ? vec2(0.0f, 1.0f)
                         : jet_range(morph_amount(records, record, local_segment(record, flags, ball), radius), radius);
        chain.value = morph_intervals(chain.value, operand, clamp(amount, 0.0f, 1.0f));
        continue;
      }
    } else if (lost_at < 0 && (is_solid(kind) || is_estimate(kind))) {
      operand = function_interval(records, record, kind, flags, ball, radius,
                                  warps > 0 ? radius * ball.slack : cube.half_side);
    } else if (is_displace(kind) && low_end(chain.value) == FAR) {
      mask_drop(mask, index, index + 1);
      continue;
    } else if (lost_at < 0 && is_displace(kind)) {
      const RoughJet rough =
          evaluate_word(records, record, local_segment(record, flags, ball), radius, NOISE_TOLERANCE * radius);
      operand = clamp(jet_range(rough_jet(rough), radius) + vec2(-rough_error(rough), rough_error(rough)),
                      low_end(UNKNOWN), high_end(UNKNOWN));
    } else if (lost_at < 0 && !(band > 0.0f && has_field(kind, FIELD_FRACTAL))) {
      // A fractal's estimate tells a ray how far it may go, but its values jump, and have no bound on their slope.
      operand = shape_interval(record, kind, flags, ball, radius, cube, warps > 0);
    }
    if (is_displace(kind)) {
      const float amplitude = call_amplitude(record[ROW_PARAMETERS]);
      chain.value += clamp(operand, -amplitude, amplitude);
      continue;
    }
    if (first == index) {
      nearest = (Nearest){i, low_end(operand), FAR};
      verdict.finest = min(verdict.finest, max3(record_high(record) - record_low(record)));
    }
    join_nearest(&chain, nearest, low_end(operand), k, flags);
    join_interval(&chain, operand, record, word, k, first, index, swapped, cube, mask);
    swapped = false;
  }
  verdict.needs_tape = low_end(chain.value) <= band && high_end(chain.value) >= -band;
  verdict.inside = high_end(chain.value) < -band;
  if (verdict.needs_tape && only_unions && chain.nearest.others > widest_joint + band)
    verdict.lone = tape[chain.nearest.position];
  return verdict;
}
