#pragma once

// CLHPP, set to OpenCL 1.2 and to throw.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <algorithm>
#include <string>

namespace isomarch {

/// What to tell a user about any exception. CLHPP's own say only which call failed.
std::string explain(const std::exception& error);

/// Sets a kernel's arguments from index `first` on.
template <class... Arguments>
void set_arguments(cl::Kernel& kernel, cl_uint first, const Arguments&... arguments) {
  (kernel.setArg(first++, arguments), ...);
}

template <class Integer>
Integer divide_up(Integer count, Integer step) {
  return (count + step - 1) / step;
}

}  // namespace isomarch
