#pragma once

#include "scene/function/evaluate.hpp"
#include "scene/function/glsl.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace isomarch {

using ShaderPtr = std::shared_ptr<const Shader>;

/// As the file a.glsl, or from this line of it on.
inline ShaderPtr compile_text(const std::string& text, const std::string& entry = "map", int line = 0) {
  Resolver resolver("scene.lua");
  return compile_shader({text, {std::make_shared<std::string>("a.glsl"), line}, entry}, resolver);
}

inline std::string shader_error(const std::string& text, const std::string& entry = "map", int line = 0) {
  try {
    compile_text(text, entry, line);
  } catch (const SceneError& error) {
    return error.what();
  }
  return "no error";
}

/// With the uniforms as the text gives them.
inline glm::vec4 results_at(const ShaderPtr& shader, const glm::vec3& point) {
  std::vector<float> uniforms;
  for (const Shader::Uniform& uniform : shader->uniforms) {
    EXPECT_EQ(uniform.first_slot, uniforms.size());
    uniforms.insert(uniforms.end(), uniform.initial.begin(), uniform.initial.end());
  }
  const ir::Evaluator::Outcome outcome = ir::Evaluator(shader->function, uniforms)(point);
  EXPECT_EQ(outcome.endless, nullptr);
  return outcome.results;
}

inline float value_of(const std::string& text, const glm::vec3& point = {1, 2, 3}) {
  return results_at(compile_text(text), point).x;
}

inline long count_of(const ir::Function& function, ir::Op op) {
  return std::ranges::count(function.terms, op, &ir::Term::op);
}

}  // namespace isomarch
