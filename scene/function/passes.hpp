#pragma once

// What is done to a function before code is written for it, in this order.

#include "scene/function/ir.hpp"

namespace isomarch::ir {

/// Finds the quadratic smooth minimum and maximum, however they are spelt. As one operation they are cheaper, have
/// tight bounds, and can leave an operand out.
Function find_smooth_minima(const Function& function);

/// Multiplies by the reciprocal of each divisor that is the same at all points.
Function invert_divisors(const Function& function);

/// Leaves to the host all that depends on uniforms alone. Each slot of the result is a term of `function`, which
/// `hoisted` receives. Such uniforms may be of any scalar.
Function hoist_uniforms(const Function& function, std::vector<Id>& hoisted);

/// Joins each product to the sums that it goes into. See kernels/function/reals.h for why no compiler may do it.
Function fuse_products(const Function& function);

/// Splits long runs of minima or maxima into groups that cost about `group_cost`, so that a gate can skip each.
Function group_extrema(const Function& function, int group_cost);

/// Gives each user a copy of the terms that take only a step or two from the point. Shared, they would have to be
/// computed and kept whichever gates are shut.
Function copy_trivial_terms(const Function& function);

/// About how many instructions one pass over all the terms takes.
int total_cost(const Function& function);

}  // namespace isomarch::ir
