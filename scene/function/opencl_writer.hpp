#pragma once

// OpenCL C from the IR. It is made of fixed words and of numbers, so nothing that a user wrote can be in it.

#include "scene/function/gates.hpp"

#include <string>

namespace isomarch::ir {

/// What a real is in the code, and so the prefix of the functions in kernels/function that it calls.
enum class Arithmetic {
  Plain,  // A float. The body has `rows`, `p` and `open`, the open gates, and returns a float4.
  Wide,   // Likewise, with doubles for reals and for `p`.
  Jet,    // Bounds along a segment, for noise graphs. It has `records`, `rows` and `walk`.
};

/// The body of a function, with its braces. The function's uniforms are read from `rows`, from `first_uniform_row` on.
std::string write_opencl(const Function& function, const Gates& gates, Arithmetic arithmetic,
                         unsigned first_uniform_row = 0);

}  // namespace isomarch::ir
