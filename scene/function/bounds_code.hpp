#pragma once

#include "scene/function/gates.hpp"

#include <glm/vec4.hpp>

namespace isomarch::ir {

/// What a survey interprets for a function's bounds: see kernels/function/operations.h.
struct BoundsCode {
  /// Empty if the function needs more slots than there are.
  std::vector<glm::uvec4> instructions;
  /// In the pool they follow the uniforms.
  std::vector<std::uint32_t> constants;
};

BoundsCode write_bounds_code(const Function& function, const Gates& gates, size_t uniforms);

}  // namespace isomarch::ir
