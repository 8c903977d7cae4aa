#pragma once

#include "scene/function/routine.hpp"

namespace isomarch {

/// The OpenCL C of a scene's routines, and the lists of them that kernels/function/calls.cl takes. A null routine is
/// left out. With `wide` there are versions in doubles too.
std::string routine_code(const std::vector<RoutinePtr>& routines, bool wide);

}  // namespace isomarch
