// The operations of the IR, which scene/function/ir.hpp specifies, and the code from which a survey works out a
// function's bounds.
#ifndef ISOMARCH_OPERATIONS_H
#define ISOMARCH_OPERATIONS_H

#include "kernels/portable.h"

BEGIN_PORTABLE

/// X(enumerator, its function in kernels/function, operands, result, about how many instructions it takes).
/// These depend on their operands alone.
#define FOR_EACH_OPERATION(X)                                            \
  X(Add, add, 2, Real, 1)                                                \
  X(Subtract, subtract, 2, Real, 1)                                      \
  X(Multiply, multiply, 2, Real, 1)                                      \
  X(MultiplyAdd, multiply_add, 3, Real, 1)                               \
  X(Divide, divide, 2, Real, 4)                                          \
  X(Negate, negate, 1, Real, 0)                                          \
  X(Square, square, 1, Real, 1)                                          \
  X(Abs, abs, 1, Real, 0)                                                \
  X(Min, min, 2, Real, 2)                                                \
  X(Max, max, 2, Real, 2)                                                \
  X(SmoothMin, smooth_min, 3, Real, 7) /* a, b and a constant k */       \
  X(Mix, mix, 3, Real, 2)                                                \
  X(Ease, ease, 1, Real, 4) /* smoothstep(0, 1, a) */                    \
  X(Floor, floor, 1, Real, 4)                                            \
  X(Sqrt, sqrt, 1, Real, 4)                                              \
  X(Length, length, 1, Real, 4) /* Sqrt of what cannot be negative */    \
  X(InverseSqrt, inverse_sqrt, 1, Real, 4)                               \
  X(Exp2, exp2, 1, Real, 4)                                              \
  X(Log2, log2, 1, Real, 4)                                              \
  X(Power, power, 2, Real, 10) /* a < 0 needs a whole exponent */        \
  X(Sin, sin, 1, Real, 5)                                                \
  X(Cos, cos, 1, Real, 5)                                                \
  X(Acos, acos, 1, Real, 14)                                             \
  X(Atan2, atan2, 2, Real, 22) /* y, x */                                \
  X(Tanh, tanh, 1, Real, 10)                                             \
  X(Less, less, 2, Truth, 1)                                             \
  X(LessOrEqual, less_or_equal, 2, Truth, 1)                             \
  X(Equal, equal, 2, Truth, 1)                                           \
  X(Not, not, 1, Truth, 0)                                               \
  X(And, and, 2, Truth, 1)                                               \
  X(Or, or, 2, Truth, 1)                                                 \
  X(IntAdd, int_add, 2, Integer, 1)                                      \
  X(IntSubtract, int_subtract, 2, Integer, 1)                            \
  X(IntMultiply, int_multiply, 2, Integer, 2)                            \
  X(IntDivide, int_divide, 2, Integer, 20) /* rounds towards zero */     \
  X(UintDivide, uint_divide, 2, Integer, 20)                             \
  X(BitAnd, bit_and, 2, Integer, 1)                                      \
  X(BitOr, bit_or, 2, Integer, 1)                                        \
  X(BitXor, bit_xor, 2, Integer, 1)                                      \
  X(ShiftLeft, shift_left, 2, Integer, 1)                                \
  X(IntShiftRight, int_shift_right, 2, Integer, 1)                       \
  X(UintShiftRight, uint_shift_right, 2, Integer, 1)                     \
  X(IntEqual, int_equal, 2, Truth, 1)                                    \
  X(IntLess, int_less, 2, Truth, 1)                                      \
  X(UintLess, uint_less, 2, Truth, 1)                                    \
  X(IntToReal, int_to_real, 1, Real, 2)                                  \
  X(UintToReal, uint_to_real, 1, Real, 2)                                \
  X(RealToInt, real_to_int, 1, Integer, 4) /* truncates and saturates */ \
  X(RealToUint, real_to_uint, 1, Integer, 4)                             \
  X(RealToBits, real_to_bits, 1, Integer, 0)                             \
  X(BitsToReal, bits_to_real, 1, Real, 0)

/// Bounds take ten times the code of plain values, and a driver would need seconds to compile them for a real shader.
/// So they are interpreted: once for each cell, never for a ray. An instruction is four integers: `make_code`, and
/// three operands. An operand is a slot, or with POOL_OPERAND an index into a pool of the function's uniforms and
/// constants.
enum {
  CODE_END,          // The result
  CODE_JUMP,         // -, -, where to
  CODE_SKIP_SHUT,    // The two halves of some gates, and where to go if all of them are shut
  CODE_SKIP_UNLESS,  // A truth, a value, and where to go if it cannot have that
  CODE_LOOP_TEST,    // The condition, the cost of a round, and where to go after the last
  CODE_EXIT,         // A value, and its loop's condition
  CODE_COPY,
  CODE_SELECT,
  CODE_SELECT_INTEGER,
  CODE_SELECT_TRUTH,
  CODE_LOOKUP,  // An index, and the start and size of a table in the pool
#define CODE_OF(enumerator, name, operands, result, cost) CODE_##name,
  FOR_EACH_OPERATION(CODE_OF)
#undef CODE_OF
      POOL_OPERAND = 1 << 30,
  MOST_SLOTS = 256,
};

/// The gates are those of the first two operands, counted from 1; 0 is none.
FUNCTION uint make_code(uint code, uint first_gate, uint second_gate, uint result_slot) {
  return code | first_gate << 8 | second_gate << 16 | result_slot << 24;
}
FUNCTION uint code_of(uint head) { return head & 255u; }
FUNCTION uint gate_of(uint head, int operand) { return head >> (8 + 8 * operand) & 255u; }
FUNCTION uint result_slot_of(uint head) { return head >> 24; }

END_PORTABLE

#endif
