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

#include "kernels/function/operations.h"
#include "scene/document/error.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace isomarch::ir {

enum class Scalar : std::uint8_t { Real, Integer, Truth };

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
