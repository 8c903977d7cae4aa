#pragma once

// CLHPP, set to OpenCL 1.2 and to throw.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

namespace isomarch {

/// What to tell a user about any exception. CLHPP's own say only which call failed.
std::string explain(const std::exception& error);

/// Sets a kernel's arguments in their order, so that nobody counts them. A tuple stands for its elements, which is how
/// the owner of several buffers gives them.
class ArgumentCursor {  // NOLINT(bugprone-exception-escape): CLHPP's moves are noexcept, though they release a handle.
 public:
  ArgumentCursor() = default;
  explicit ArgumentCursor(cl::Kernel kernel)
      : kernel_(std::move(kernel)), count_(kernel_.getInfo<CL_KERNEL_NUM_ARGS>()) {}

  template <class... Values>
  ArgumentCursor& add(const Values&... values) {
    (set(values), ...);
    return *this;
  }

  /// Sets the last arguments, and throws if any are left. The cursor does not move, so each launch can give its own.
  template <class... Values>
  const cl::Kernel& finish(const Values&... values) {
    const cl_uint first = next_;
    add(values...);
    expect_all(std::exchange(next_, first));
    return kernel_;
  }

 private:
  template <class Value>
  void set(const Value& value) {
    kernel_.setArg(next_++, value);
  }
  template <class... Values>
  void set(const std::tuple<Values...>& values) {
    std::apply([this](const auto&... each) { this->add(each...); }, values);
  }
  void expect_all(cl_uint given) const;

  cl::Kernel kernel_;
  cl_uint count_ = 0;
  cl_uint next_ = 0;
};

/// Sets all of a kernel's arguments at once.
template <class... Values>
void bind_arguments(const cl::Kernel& kernel, const Values&... values) {
  ArgumentCursor(kernel).finish(values...);
}

template <class Integer>
Integer divide_up(Integer count, Integer step) {
  return (count + step - 1) / step;
}

}  // namespace isomarch
