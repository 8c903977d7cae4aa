// Works out the bounds of a function over each cell of some bricks: see operations.h. It is the same program for every
// scene.

#include "kernels/function/affine.cl"
#include "kernels/function/brick.cl"
#include "kernels/function/integers.h"
#include "kernels/function/operations.h"

/// Any term over a cell. An integer or a truth has its bits in `real.middle`.
typedef struct {
  Affine real;
  uint doubts;
  ulong open;  // The gates that must be open for it to be right.
} Bounded;

/// A truth is 0, 1 or this.
enum { UNDECIDED = 2 };

typedef struct {
  uint4 planes[MOST_SLOTS];
  uint4 ranges[MOST_SLOTS];
  ulong gates[MOST_SLOTS];
} Slots;

FUNCTION Affine from_bits(uint bits) { return exactly(as_float(bits)); }
FUNCTION uint bits_of(Bounded a) { return as_uint(a.real.middle); }
FUNCTION Affine make_truth(bool may_be_true, bool may_be_false) {
  return from_bits(may_be_true ? may_be_false ? UNDECIDED : 1 : 0);
}
FUNCTION bool may_be(Bounded truth, bool value) { return bits_of(truth) != (value ? 0 : 1); }

FUNCTION Bounded load_operand(const Slots* slots, GLOBAL const uint* pool, uint operand) {
  if (operand & POOL_OPERAND) return (Bounded){from_bits(pool[operand - POOL_OPERAND]), 0, 0};
  const float4 plane = as_float4(slots->planes[operand]);
  const uint4 range = slots->ranges[operand];
  return (Bounded){
      {plane.xyz, plane.w, as_float(range.x), as_float(range.y), as_float(range.z)}, range.w, slots->gates[operand]};
}

FUNCTION void store_slot(Slots* slots, uint slot, Bounded a) {
  slots->planes[slot] = as_uint4(with_w(a.real.slopes, a.real.middle));
  slots->ranges[slot] = (uint4)(as_uint(a.real.error), as_uint(a.real.low), as_uint(a.real.high), a.doubts);
  slots->gates[slot] = a.open;
}

/// An operand of a minimum, which a shut gate makes lose.
FUNCTION Bounded through_gate(Bounded a, uint gate, ulong open) {
  if (gate == 0) return a;
  const ulong bit = 1ul << (gate - 1);
  return (open & bit) ? (Bounded){a.real, a.doubts, a.open | bit} : (Bounded){exactly(FAR), 0, 0};
}

/// The doubts and gates of an operand that loses throughout are dropped with it.
FUNCTION Bounded choose(uint head, Bounded a, Bounded b, float k, ulong open) {
  const bool is_max = code_of(head) == CODE_max;
  if (is_max) a.real = affine_negate(a.real);
  if (is_max) b.real = affine_negate(b.real);
  a = through_gate(a, gate_of(head, 0), open);
  b = through_gate(b, gate_of(head, 1), open);
  uint counted;
  const Affine least = affine_smooth_min(&counted, a.real, b.real, k);
  const bool keeps_a = (counted & 1) || (a.doubts & DOUBT_OPAQUE) || (b.doubts & (DOUBT_OPAQUE | DOUBT_UNDEFINED));
  const bool keeps_b = (counted & 2) || (b.doubts & DOUBT_OPAQUE) || (a.doubts & (DOUBT_OPAQUE | DOUBT_UNDEFINED));
  return (Bounded){is_max ? affine_negate(least) : least, (keeps_a ? a.doubts : 0) | (keeps_b ? b.doubts : 0),
                   (keeps_a ? a.open : 0) | (keeps_b ? b.open : 0)};
}

FUNCTION Bounded select_among(uint code, Bounded condition, Bounded a, Bounded b) {
  if (bits_of(condition) != UNDECIDED && !(condition.doubts & DOUBT_OPAQUE)) {
    const Bounded chosen = bits_of(condition) != 0 ? a : b;
    // A sample just beyond the cell may take the other branch, whose gates cost nothing within it.
    return (Bounded){chosen.real, chosen.doubts, a.open | b.open | condition.open};
  }
  // Whatever the condition is, the result is one of the two.
  Bounded either = {a.real, a.doubts | b.doubts | (condition.doubts & ~(DOUBT_OPAQUE | DOUBT_UNDEFINED)),
                    a.open | b.open | condition.open};
  if (condition.doubts & DOUBT_OPAQUE) either.doubts |= DOUBT_LATTICE;
  if (condition.doubts & DOUBT_UNDEFINED) either.doubts |= DOUBT_BRANCH;
  if (code == CODE_SELECT) either.real = affine_either(&either.doubts, a.real, b.real);
  if (code == CODE_SELECT_TRUTH && bits_of(a) != bits_of(b)) either.real = from_bits(UNDECIDED);
  if (code == CODE_SELECT_INTEGER && bits_of(a) != bits_of(b)) either.doubts |= DOUBT_OPAQUE;
  return either;
}

/// A comparison with what is no number is false.
FUNCTION Affine compare(uint code, Affine a, Affine b, bool may_be_undefined) {
  const Affine lead = lead_of(a, b);
  if (code == CODE_equal)
    return make_truth(lead.low <= 0.0f && lead.high >= 0.0f,
                      lead.low != lead.high || lead.low != 0.0f || may_be_undefined);
  if (code == CODE_less) return make_truth(lead.low < 0.0f, !(lead.high < 0.0f) || may_be_undefined);
  return make_truth(lead.low <= 0.0f, !(lead.high <= 0.0f) || may_be_undefined);
}

/// The doubts of a comparison that is undecided. `position` tells it from the others.
FUNCTION uint doubts_of_cut(Affine a, Affine b, uint position) {
  const Affine lead = lead_of(a, b);
  const bool is_planar = lead.error < 0.2f * radius_of(lead);
  return is_planar ? (1u << position % 11 | 1u << (11 + position % 13)) << FIRST_CUT_BIT : DOUBT_BRANCH;
}

/// Integers have no bounds: they are the same throughout the cell, or nothing is known.
FUNCTION Affine one_integer(uint* doubts, uint at_low, uint at_high) {
  if (at_low != at_high) *doubts |= DOUBT_OPAQUE;
  return from_bits(at_low);
}

/// What gives an integer or a truth.
FUNCTION Affine operate_exactly(uint code, Bounded a, Bounded b, uint* doubts) {
#define ON_BITS(name) \
  case CODE_##name:   \
    return from_bits(plain_##name(bits_of(a), bits_of(b)))
#define TO_INTEGER(name) \
  case CODE_##name:      \
    return one_integer(doubts, plain_##name(a.real.low), plain_##name(a.real.high))
  switch (code) {
    case CODE_not:
      return make_truth(may_be(a, false), may_be(a, true));
    case CODE_and:
      return make_truth(may_be(a, true) && may_be(b, true), may_be(a, false) || may_be(b, false));
    case CODE_or:
      return make_truth(may_be(a, true) || may_be(b, true), may_be(a, false) && may_be(b, false));
      ON_BITS(int_add);
      ON_BITS(int_subtract);
      ON_BITS(int_multiply);
      ON_BITS(int_divide);
      ON_BITS(uint_divide);
      ON_BITS(bit_and);
      ON_BITS(bit_or);
      ON_BITS(bit_xor);
      ON_BITS(shift_left);
      ON_BITS(int_shift_right);
      ON_BITS(uint_shift_right);
      ON_BITS(int_equal);
      ON_BITS(int_less);
      ON_BITS(uint_less);
      TO_INTEGER(real_to_int);
      TO_INTEGER(real_to_uint);
      TO_INTEGER(real_to_bits);
    case CODE_int_to_real:
      return exactly(plain_int_to_real(bits_of(a)));
    case CODE_uint_to_real:
      return exactly(plain_uint_to_real(bits_of(a)));
    case CODE_bits_to_real:
      return a.real;
    default:
      return compare(code, a.real, b.real, *doubts & DOUBT_UNDEFINED);
  }
}

FUNCTION Affine operate(uint4 instruction, Affine a, Affine b, Affine c, uint* doubts) {
  switch (code_of(instruction.x)) {
    case CODE_add:
      return affine_add(a, b);
    case CODE_subtract:
      return affine_subtract(a, b);
    case CODE_multiply_add:
      return instruction.y == instruction.z ? affine_square_add(a, c) : affine_multiply_add(a, b, c);
    case CODE_divide:
      return affine_divide(doubts, a, b);
    case CODE_negate:
      return affine_negate(a);
    case CODE_abs:
      return affine_abs(a);
    case CODE_mix:
      return affine_mix(a, b, c);
    case CODE_ease:
      return affine_ease(a);
    case CODE_floor:
      return affine_floor(doubts, a);
    case CODE_sqrt:
      return affine_length(defined_from(doubts, a, 0.0f));
    case CODE_length:
      return affine_length(a);
    case CODE_inverse_sqrt:
      return affine_inverse_sqrt(doubts, a);
    case CODE_exp2:
      return affine_exp2(a);
    case CODE_log2:
      return affine_log2(doubts, a);
    case CODE_power:
      return affine_power(doubts, a, b);
    case CODE_sin:
      return along_wave(a, plain_sin(a.middle), plain_cos(a.middle));
    case CODE_cos:
      return along_wave(a, plain_cos(a.middle), -plain_sin(a.middle));
    case CODE_acos:
      return affine_acos(doubts, a);
    case CODE_atan2:
      return affine_atan2(doubts, a, b);
    default:
      return affine_tanh(a);
  }
}

/// The first three slots hold the point.
FUNCTION Bounded interpret(GLOBAL const uint4* program, GLOBAL const uint* pool, Slots* slots, ulong open, int work) {
  Bounded of_loops = {exactly(0.0f), 0, 0};
  for (uint next = 0;;) {
    const uint4 instruction = program[next++];
    const uint code = code_of(instruction.x);
    if (code == CODE_JUMP || code == CODE_SKIP_SHUT) {
      if (code == CODE_JUMP || !(open & as_ulong(instruction.yz))) next = instruction.w;
      continue;
    }
    const Bounded a = load_operand(slots, pool, instruction.y);
    Bounded result = a;
    if (code == CODE_END) return (Bounded){a.real, a.doubts | of_loops.doubts, a.open | of_loops.open};
    if (code == CODE_SKIP_UNLESS) {
      if (!may_be(a, instruction.z) && !(a.doubts & DOUBT_OPAQUE)) next = instruction.w;
      continue;
    }
    if (code == CODE_LOOP_TEST) {
      const bool again = bits_of(a) == 1 && !(a.doubts & DOUBT_OPAQUE);
      // The rounds that are not run may need any gate.
      if (!again && (bits_of(a) != 0 || (a.doubts & DOUBT_OPAQUE))) of_loops.open = open;
      of_loops.open |= a.open;
      if (again && (work -= instruction.z) < 0) of_loops = (Bounded){a.real, DOUBT_OPAQUE, open};
      if (!again || work < 0) next = instruction.w;
      continue;
    }
    if (code == CODE_LOOKUP) {
      result.real = from_bits(pool[instruction.z + clamp_index(bits_of(a), instruction.w)]);
    } else if (code != CODE_COPY) {
      const Bounded b = load_operand(slots, pool, instruction.z);
      const Bounded c = load_operand(slots, pool, instruction.w);
      result = (Bounded){a.real, a.doubts | b.doubts | c.doubts, a.open | b.open | c.open};
      if (code == CODE_EXIT) {
        result.doubts = bits_of(b) != 0 || (b.doubts & DOUBT_OPAQUE) ? DOUBT_OPAQUE : a.doubts;
      } else if (code < CODE_LOOKUP) {
        result = select_among(code, a, b, c);
      } else if (code >= CODE_less) {
        result.real = operate_exactly(code, a, b, &result.doubts);
        if (code <= CODE_equal && bits_of(result) == UNDECIDED) result.doubts |= doubts_of_cut(a.real, b.real, next);
      } else {
        if (code >= CODE_min && code <= CODE_smooth_min) {
          result = choose(instruction.x, a, b, c.real.middle, open);
        } else {
          result.real = operate(instruction, a.real, b.real, c.real, &result.doubts);
        }
        result.real = tightened(result.real);
      }
    }
    store_slot(slots, result_slot_of(instruction.x), result);
  }
}

__kernel void bound_cells(GLOBAL const uint4* program, GLOBAL const uint* pool, int work, Grid grid, SurveyRound round,
                          GLOBAL const SurveyNode* nodes, GLOBAL CellBounds* all_bounds, Share share) {
  const uint group = own_group(share);
  const SurveyNode brick = own_brick(grid, round, nodes, group);
  const float4 cube = child_cube(brick.cube, get_local_id(0));
  const float half_side = (0.5f + SURVEY_MARGIN) * cube_side(cube);
  const float3 centre = cube_corner(cube) + 0.5f * cube_side(cube);
  Slots slots;
  for (uint axis = 0; axis < 3; ++axis) {
    const float3 along = axis_vector(axis);
    const float middle = dot(along, centre);
    store_slot(&slots, axis,
               (Bounded){{half_side * along, middle, 0.0f, middle - half_side, middle + half_side}, 0, 0});
  }
  const Bounded bounds = interpret(program, pool, &slots, as_ulong(brick.open), work);
  const Affine real = bounds.real;
  all_bounds[group * CHILDREN + get_local_id(0)] = (CellBounds){
      with_w(real.slopes, real.middle), real.error, real.low, real.high, bounds.doubts, as_uint2(bounds.open)};
}
