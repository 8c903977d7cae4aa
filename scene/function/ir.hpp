#pragma once

// The one intermediate representation of GLSL, formulas and noise graphs.
//
// A function is a graph of scalar *terms* without side effects, each of which follows its operands. It has no
// branches: `Select` picks one of two values, and the generated code skips whatever only the other one needs.
//
// A *loop* runs
//
//     carried = initial;  for (;;) { …; if (!again) break; carried = next; }
//
// A term is in the innermost loop that it depends on, so invariants are outside by themselves. Only `Exit` takes a
// value out of a loop: the one that it had in the last round.
//
// Reals are floats as on a GPU: what is undefined is not a number, and `Min` and `Max` then give the other operand.
// Integers have 32 bits and wrap; they are divided by zero as by one, and shifted by the lowest five bits of a count.

#include "scene/document/error.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace isomarch::ir {

enum class Scalar : std::uint8_t { Real, Integer, Truth };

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

enum class Op : std::uint8_t {
  Constant,    // `number` is its bits.
  Coordinate,  // Of the point; `number` is the axis.
  Uniform,     // A real that is the same at all points; `number` is its slot.
  Select,      // Of any scalar: condition, value if true, value if false.
  Lookup,      // The entry of the table `number` at an integer, which is clamped to the table.
  Carried,     // The variable `number` of its loop, at the start of a round.
  Exit,        // Its operand after the last round of the loop `number`.
  /// Only noise graphs have these. Their operands shift the point, and `number` is the row of their parameters.
  Perlin,
  Ridged,
  Voronoi,
  Call,  // A shader.
#define ENUMERATOR(name, ...) name,
  FOR_EACH_OPERATION(ENUMERATOR)
#undef ENUMERATOR
};

/// The index of a term.
using Id = std::uint32_t;
constexpr Id no_term = ~Id{0};

struct Term {
  Op op = Op::Constant;
  Scalar scalar = Scalar::Real;
  std::array<Id, 3> operands{no_term, no_term, no_term};
  std::uint32_t number = 0;
  /// The index of its loop, plus one; 0 outside all loops.
  std::uint32_t loop = 0;

  bool operator==(const Term&) const = default;
};

struct Loop {
  struct Variable {
    Id carried = no_term;
    Id initial = no_term;
    Id next = no_term;

    bool operator==(const Variable&) const = default;
  };

  /// Counted as `Term::loop` is.
  std::uint32_t parent = 0;
  std::vector<Variable> variables{};
  Id again = no_term;
  Place place{};

  /// Wherever they are written.
  bool operator==(const Loop& other) const {
    return parent == other.parent && variables == other.variables && again == other.again;
  }
};

struct Function {
  std::vector<Term> terms;
  /// A loop follows those that it is in. Its `Exit`s follow all the terms that it uses.
  std::vector<Loop> loops;
  /// The bits of constants.
  std::vector<std::vector<std::uint32_t>> tables;
  /// One to four reals, outside all loops.
  std::vector<Id> results;

  const Term& operator[](Id id) const { return terms[id]; }
  bool operator==(const Function&) const = default;
};

inline float real_of(std::uint32_t bits) { return std::bit_cast<float>(bits); }
inline std::uint32_t bits_of(float real) { return std::bit_cast<std::uint32_t>(real); }

}  // namespace isomarch::ir
