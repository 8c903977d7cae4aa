#include "scene/function/glsl/wrapper.hpp"

#include "scene/document/text.hpp"
#include "scene/function/glsl/translate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace isomarch::glsl {
namespace {

// 4.60 is 4.50 that also allows a semicolon after a function.
constexpr std::string_view layout = R"(#version 460
#extension GL_GOOGLE_include_directive : enable
{declarations}
vec4 isomarch_color, isomarch_colors[8];
#define gl_FragColor isomarch_color
#define gl_FragData isomarch_colors
#define varying in
#define texture2D texture
#define texture2DLod textureLod
#define textureCube texture
#define textureCubeLod textureLod
vec3 {point};
vec4 {results};
int {count};
void isomarch_keep(float v) {{ {results}.x = v; {count} = 1; }}
void isomarch_keep(vec2 v) {{ {results}.xy = v; {count} = 2; }}
void isomarch_keep(vec3 v) {{ {results}.xyz = v; {count} = 3; }}
void isomarch_keep(vec4 v) {{ {results} = v; {count} = 4; }}
void isomarch_keep(double v) {{ isomarch_keep(float(v)); }}
void isomarch_keep(dvec2 v) {{ isomarch_keep(vec2(v)); }}
void isomarch_keep(dvec3 v) {{ isomarch_keep(vec3(v)); }}
void isomarch_keep(dvec4 v) {{ isomarch_keep(vec4(v)); }}
#define main isomarch_unused_main
#line 1 "0"
{text}
#line 1 "{wrapper}"
#undef main
void main() {{
#ifdef providesInit
  init();
#endif
  isomarch_keep({entry}({point}));
}}
)";

/// GLSL 3.30 and GLSL ES let these be names.
constexpr std::array<std::string_view, 10> later_keywords{"buffer",   "coherent", "patch",  "precise",    "readonly",
                                                          "restrict", "sample",   "shared", "subroutine", "writeonly"};

}  // namespace

Wrapper::Wrapper(std::string entry) : entry_(std::move(entry)) {
  for (const BuiltInUniform& uniform : built_in_uniforms())
    declarations_.emplace(uniform.name, fmt::format("uniform {} {};", uniform.type, uniform.name));
  for (int channel = 0; channel < 4; ++channel)
    declarations_.emplace(fmt::format("iChannel{}", channel), fmt::format("uniform sampler2D iChannel{};", channel));
  // On Shadertoy a channel may also be a cube map or a volume, and the text does not say which.
  for (const auto& [name, parameters] : {std::pair{"texture", "vec3"},
                                         {"texture", "vec3, float"},
                                         {"textureLod", "vec3, float"},
                                         {"textureGrad", "vec3, vec3, vec3"},
                                         {"texelFetch", "ivec3, int"}})
    declarations_[name] += fmt::format("vec4 {}(sampler2D, {}) {{ return vec4(0); }}", name, parameters);
}

std::string Wrapper::around(std::string_view text) const {
  std::string declarations;
  for (const auto& [name, declaration] : declarations_) declarations += declaration + '\n';
  return fmt::format(fmt::runtime(layout), fmt::arg("declarations", declarations), fmt::arg("point", point_variable),
                     fmt::arg("results", results_variable), fmt::arg("count", count_variable), fmt::arg("text", text),
                     fmt::arg("wrapper", wrapper_file), fmt::arg("entry", entry_));
}

bool Wrapper::adapt_to(const Fault& fault) {
  const std::string name(fault.token);
  if (fault.says("redefinition") || fault.says("redeclar") || fault.says("already has a body"))
    return declarations_.erase(name) > 0;
  // This message does not say which member it means.
  if (fault.says("nameless block contains a member") && !std::exchange(has_suspended_, true)) {
    for (const BuiltInUniform& uniform : built_in_uniforms())
      suspended_.insert(declarations_.extract(std::string(uniform.name)));
    return true;
  }
  if (fault.says("undeclared identifier")) return declarations_.insert(suspended_.extract(name)).inserted;

  const std::string cause = lower_case(std::string(fault.cause)) + ',';
  return std::ranges::any_of(later_keywords, [&](std::string_view word) {
    return cause.find(fmt::format("unexpected {},", word)) != std::string::npos &&
           declarations_.emplace(word, fmt::format("#define {0} {1}{0}", word, keyword_prefix)).second;
  });
}

}  // namespace isomarch::glsl
