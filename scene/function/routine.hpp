#pragma once

#include "scene/function/bounds_code.hpp"
#include "scene/math/space.hpp"

#include <memory>
#include <span>

namespace isomarch {

/// What a function is for, which decides the code that it needs.
enum class Role {
  Solid,     // Solid where negative.
  Estimate,  // A fractal's estimate of its distance.
  Trap,      // What either of those gives to patterns.
  Deform,    // A point for each point.
  Number,    // A leaf of a noise.
  Graph,     // A graph of noises.
};

/// The code of a function. It holds no value of a uniform, so all the nodes that differ only in those share it.
struct Routine {
  Role role = Role::Solid;
  /// The bodies for `ir::Arithmetic`; those that the role has no use for are empty.
  std::string plain, wide, jet;
  ir::BoundsCode bounds;  // Of a solid.
  /// About how many instructions its code has.
  int size = 0;
  /// It has an operation that is not continuous, or not defined everywhere.
  bool may_jump = false;

  /// For the host, before `hoisted` were left to it.
  ir::Function function;
  std::vector<ir::Id> hoisted;

  /// The rows that the code reads.
  Rows parameters(std::span<const float> uniforms) const;
};

using RoutinePtr = std::shared_ptr<const Routine>;

/// It is quick for a function that it has compiled lately. A graph's rows start with `noise_rows` of its noises.
RoutinePtr compile_routine(const ir::Function& function, Role role, unsigned noise_rows = 0);

/// Whether kernels that have one need not have the other.
bool have_same_code(const Routine& a, const Routine& b);

}  // namespace isomarch
