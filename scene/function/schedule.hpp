#pragma once

// The order in which a function's terms are computed, and when each is skipped.

#include "scene/function/gates.hpp"

namespace isomarch::ir {

/// A branch of a `Select`.
struct Condition {
  Id truth = no_term;
  bool holds = true;

  bool operator==(const Condition&) const = default;
  bool operator<(const Condition& other) const { return std::pair(truth, holds) < std::pair(other.truth, other.holds); }
};

/// A step is needed where any of `gates` is open, or everywhere if there are none; and where all `conditions` hold.
struct Guard {
  GateSet gates = 0;
  std::vector<Condition> conditions{};
};

struct Step {
  /// A term; or with `runs_loop` the first `Exit` of a loop that is to run.
  Id term = no_term;
  bool runs_loop = false;
  /// Only the next round of its loop needs it. Such steps come last.
  bool follows_test = false;
  Guard guard{};
};

/// The steps outside all loops, and then those of each loop, as `Term::loop` counts. Constants, coordinates, uniforms
/// and carried variables take none.
std::vector<std::vector<Step>> schedule(const Function& function, const Gates& gates);

}  // namespace isomarch::ir
