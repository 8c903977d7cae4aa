#pragma once

#include "scene/function/glsl.hpp"

#include <functional>
#include <span>

namespace isomarch::glsl {

/// The global variables through which a module's `main` gets the point, and gives one to four reals and their count.
constexpr std::string_view point_variable = "isomarch_point";
constexpr std::string_view results_variable = "isomarch_results";
constexpr std::string_view count_variable = "isomarch_count";
/// A name that newer GLSL has as a keyword has this before it.
constexpr std::string_view keyword_prefix = "isomarch_name_";

/// Where a line of one of the module's files is. For a name that it does not know, that is the shader as a whole.
using Locator = std::function<Place(std::string_view file, std::uint32_t line)>;

/// Throws a SceneError for what cannot be translated, also if `words` are no SPIR-V. It marks no uniform as built in.
Shader translate(std::span<const std::uint32_t> words, const Locator& locate);

}  // namespace isomarch::glsl
