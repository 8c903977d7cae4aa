#include "app/device/pocl.hpp"

#include "app/system/environment.hpp"

#include <cstdlib>

namespace isomarch {
namespace {

constexpr const char* method_variable = "POCL_WORK_GROUP_METHOD";

/// Once there are threads, a variable may safely be changed but not added. So it gets PoCL's default before `main`.
[[maybe_unused]] const bool method_variable_exists = []() noexcept {
  if (std::getenv(method_variable) == nullptr) set_variable(method_variable, "loopvec");
  return true;
}();

}  // namespace

void avoid_pocl_faults(std::string_view version) {
  // With the default, 6.0 aborts in LLVM 18 ("did not reach a fixpoint") on most of our kernels. 3.1 lacks "cbs".
  if (version.find("PoCL 6.") != std::string_view::npos) set_variable(method_variable, "cbs");
}

}  // namespace isomarch
