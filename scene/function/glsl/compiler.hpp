#pragma once

#include "scene/function/glsl/sources.hpp"

namespace isomarch::glsl {

/// The SPIR-V of a fragment shader that calls `entry`, as `translate` takes it. Throws a SceneError with the first
/// fault.
std::vector<std::uint32_t> compile_to_spirv(const Sources& sources, const std::string& entry);

}  // namespace isomarch::glsl
