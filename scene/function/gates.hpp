#pragma once

// A *gate* is an operand of a minimum or maximum that is worth skipping. Each cell of a function's survey has a bit
// for each gate, which is clear where the operand loses throughout the cell. The operand then counts as ±FAR.

#include "scene/function/ir.hpp"

namespace isomarch::ir {

/// A bit for each gate.
using GateSet = std::uint64_t;

/// A jump over less than this takes a GPU longer than the instructions do, since it empties their cache.
constexpr int least_gated_cost = 90;

struct Gates {
  /// By term: the gate of each of its first two operands, or 0. Where an operand of a choice outside all loops loses,
  /// the gates within it may be shut too: it has a gate itself, or shutting them only makes it lose by more.
  std::vector<std::array<GateSet, 2>> of_operands;
  /// Also by term.
  std::vector<bool> has_gates_within;
};

/// With `wanted` false there are none.
Gates choose_gates(const Function& function, bool wanted);

}  // namespace isomarch::ir
