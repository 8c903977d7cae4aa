#pragma once

#include "scene/function/routine.hpp"

namespace isomarch {

/// The OpenCL C of a scene's routines, and the lists of them that kernels/function/calls.cl takes. A null routine is
/// left out.
struct RoutineCode {
  bool wide = false;
  bool affine = false;

  std::string operator()(const std::vector<RoutinePtr>& routines) const;
};

}  // namespace isomarch
