#pragma once

#include <string_view>

namespace isomarch {

constexpr std::string_view pocl_name = "Portable Computing Language";

/// Configures the PoCL with this CL_PLATFORM_VERSION so that it can compile our kernels.
void avoid_pocl_faults(std::string_view version);

}  // namespace isomarch
