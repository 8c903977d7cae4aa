#pragma once

// GLSL as people write it for Shadertoy and Fragmentarium. Its text ends here: only terms of the IR go on.

#include "scene/assets/resolver.hpp"
#include "scene/function/ir.hpp"

namespace isomarch {

struct Shader {
  struct Uniform {
    std::string name;
    /// Its numbers take the slots from this one on, a matrix column by column. Integers and truths are reals there too.
    std::uint32_t first_slot = 0;
    /// What the text gives it, or zeros. There is one for each slot.
    std::vector<float> initial;
    /// The function's results depend on it.
    bool is_used = false;
    /// It is one of `built_in_uniforms`, which the text need not declare.
    bool is_built_in = false;
  };

  /// Its results are the components of what the entry returns, one to four.
  ir::Function function;
  /// All of them but samplers, by rising slot and without gaps.
  std::vector<Uniform> uniforms;
  /// Of the entry, for errors about what it returns.
  Place place;
};

/// Shadertoy's, and `iZoom`. A text that declares one itself may give it another type, and so another number of slots.
struct BuiltInUniform {
  std::string_view name;
  std::string_view type;
  std::vector<float> initial;
};
const std::vector<BuiltInUniform>& built_in_uniforms();

struct ShaderSource {
  std::string text;
  /// Of the text's first line. Includes are relative to its file.
  Place place;
  /// A function of one `vec3`.
  std::string entry;
};

/// Throws a SceneError with the file and line of the fault. It is safe on several threads, and quick for a text that it
/// has compiled lately, whose includes are unchanged; those go through `resolver` every time.
std::shared_ptr<const Shader> compile_shader(const ShaderSource& source, Resolver& resolver);

}  // namespace isomarch
