// What a shader's text may hold, and the errors for what it may not.

#include "scene/document/limits.hpp"
#include "scene/function/glsl/compiler.hpp"
#include "scene/function/glsl/translate.hpp"
#include "tests/scene/glsl_support.hpp"
#include "tests/system/scratch.hpp"

#include <fmt/core.h>

#include <future>

namespace isomarch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string plane = "\nfloat map(vec3 p) { return p.y; }\n";

Shader::Uniform uniform_of(const ShaderPtr& shader, const std::string& name) {
  const auto found = std::ranges::find(shader->uniforms, name, &Shader::Uniform::name);
  return found != shader->uniforms.end() ? *found : throw std::out_of_range("no uniform " + name);
}

/// `pattern` for each number from 1 to `count`, which is its {0}; {1} is the number before.
std::string repeated(const std::string& pattern, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

/// Texts, each with the start of its error.
void expect_errors(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, expected] : cases)
    EXPECT_THAT(shader_error(text), StartsWith(expected)) << text.substr(0, 200);
}

TEST(Glsl, TheEntryReturnsOneToFourNumbers) {
  const std::string text = R"(
      float map(vec2 p) { return 9.; }
      vec2 map(inout vec3 p) { p *= 2.; return p.xz; }
      dvec4 all(const in vec3 p) { return dvec4(p, 0.5lf); })";
  const ShaderPtr pair = compile_text(text);
  EXPECT_EQ(pair->function.results.size(), 2);
  EXPECT_EQ(results_at(pair, {1, 2, 3}), glm::vec4(2, 6, 0, 0));
  EXPECT_EQ(to_string(pair->place), "a.glsl:3");
  EXPECT_EQ(results_at(compile_text(text, "all"), {1, 2, 3}), glm::vec4(1, 2, 3, 0.5));
}

TEST(Glsl, AMissingEntryNamesThoseThatWouldFit) {
  const std::string text =
      "float sdf(in vec3 p) { return 1.; } vec2 scene(vec3 q) { return q.xy; } void map(vec3 p) {}";
  EXPECT_EQ(shader_error(text),
            "a.glsl:1: the shader has no function \"map\" that takes one vec3 and returns a float or a vector; "
            "the choices are scene, sdf");
  EXPECT_THAT(shader_error(text, "scenes"), HasSubstr("did you mean \"scene\"?"));
  EXPECT_THAT(shader_error(text, "main"), HasSubstr("has no function \"main\""));
  for (const char* entry : {"", "2", "1. + sdf", "sdf\n"})
    EXPECT_THAT(shader_error(text, entry), HasSubstr("the entry must be the name of a function"));
}

TEST(Glsl, UniformsHaveSlotsAndInitialValues) {
  const ShaderPtr shader = compile_text(R"(
      uniform mat2 turn = mat2(1, 2, 3, 4);
      uniform int steps = -3;
      uniform bool is_on = true;
      uniform vec2 unused[2];
      uniform sampler2D picture;
      uniform Settings { float in_block; };
      float map(vec3 p) { return is_on ? turn[1][0] * float(steps) + iResolution.y : 0.; })");
  EXPECT_EQ(results_at(shader, {}).x, 711);
  EXPECT_THAT(uniform_of(shader, "turn").initial, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(uniform_of(shader, "unused").initial, ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(uniform_of(shader, "in_block").initial, ElementsAre(0));
  EXPECT_EQ(shader->uniforms.size(), 5 + built_in_uniforms().size());
  std::set<std::string> used;
  for (const Shader::Uniform& uniform : shader->uniforms) {
    if (uniform.is_used) used.insert(uniform.name + (uniform.is_built_in ? "!" : ""));
  }
  EXPECT_THAT(used, ElementsAre("iResolution!", "is_on", "steps", "turn"));
}

TEST(Glsl, ATextMayDeclareBuiltInUniformsItself) {
  const std::string sum = "\nfloat map(vec3 p) { return iTime + iZoom + iResolution.x; }";
  EXPECT_EQ(value_of("uniform float iTime; uniform vec2 iResolution; uniform samplerCube iChannel0;" + sum), 1281);
  EXPECT_EQ(value_of("#define iTime 2.\nconst float iZoom = 5.;" + sum), 1287);
  EXPECT_EQ(value_of("uniform Toy { float iTime; vec3 iResolution; };" + sum), 1281);
  EXPECT_TRUE(uniform_of(compile_text("uniform float iTime;" + sum), "iTime").is_built_in);
}

TEST(Glsl, WholeShadersLoad) {
  for (const char* rest : {
           "#version 330 core\nin vec2 uv; out vec4 color; void main() { color = vec4(uv, gl_FragCoord.xy); }",
           "#version 300 es\nprecision highp float; layout(location = 0) out mediump vec4 color;",
           "varying vec2 uv; uniform sampler2D s; void main(void) { gl_FragColor = texture2D(s, uv); }",
           "void mainImage(out vec4 c, in vec2 at) { c = texture(iChannel0, at) + texture(iChannel1, c.xyz); };",
           "vec4 texture(sampler2D s, vec3 p) { return vec4(p, 1); } float round(float x) { return x; }",
           "float sample = 1., buffer = 2.; vec2 unused = dFdx(gl_FragCoord.xy);",
           "#define PI 3.14\n#define PI 3.1416\n#define texture2D textureLod",
           "/* #include \"none\"\n#preset é */ #version 410 /*\n*/",
       })
    EXPECT_EQ(value_of(rest + plane), 2) << rest;
  EXPECT_NO_THROW(uniform_of(compile_text("uniform float shared;" + plane), "shared"));
}

TEST(Glsl, FragmentariumsAnnotationsGiveInitialValues) {
  const ShaderPtr shader = compile_text(R"(#info It's /* a fractal
      #define providesInit
      #camera 3D
      #vertex
      void main() { gl_Position = gl_Vertex; }
      #endvertex
      #group Shape
      uniform float Scale; slider[0,2,4]
      uniform vec3 Shift; slider[(-1,-1,-1),(0.5,1e-1,-.25),(1,1,1)] NotLockable
      uniform int Steps;  slider[0,9,100] // Overridden.
      uniform bool Fold; checkbox[true]
      uniform vec4 Glow; color[0,0.75,1,0.125,0.25,0.5]
      float twice;
      void init() { twice = 2. * Scale; }
      float map(vec3 p) { return twice; }
      #preset Other
      Scale = 3
      #endpreset
      #preset Default
      Steps = 12 Locked
      Eye = 1,2,3
      #endpreset)");
  EXPECT_EQ(results_at(shader, {}).x, 4);
  EXPECT_THAT(uniform_of(shader, "Shift").initial, ElementsAre(0.5, 0.1F, -0.25));
  EXPECT_THAT(uniform_of(shader, "Steps").initial, ElementsAre(12));
  EXPECT_THAT(uniform_of(shader, "Fold").initial, ElementsAre(1));
  EXPECT_THAT(uniform_of(shader, "Glow").initial, ElementsAre(0.125, 0.25, 0.5, 0.75));
}

TEST(Glsl, AnyLineEndsAndAByteOrderMarkAreFine) {
  for (const std::string end : {"\r\n", "\r"}) {
    const std::string start =
        fmt::format("\xEF\xBB\xBF#version 330{0}#define A \\{0} 4.{0}float map(vec3 p) {{{0}", end);
    EXPECT_EQ(value_of(start + "return A; }"), 4);
    EXPECT_THAT(shader_error(start + "return B; }"), StartsWith("a.glsl:5: "));
  }
}

TEST(Glsl, ErrorsNameTheLineAndTheFirstCause) {
  expect_errors({
      {"#define A 1\n#line 90\nfloat map(vec3 p) {\nreturn q.x + r; }", "a.glsl:4: \"q\": undeclared identifier"},
      {"float map(vec3 p) {\nfloat a = 1.\nreturn a; }", "a.glsl:3: syntax error"},
      {"float map(vec3 p) {\nreturn 1.;\n", "a.glsl:2: the text ends too soon"},
      {"\nfloat\u00a0a;", "a.glsl:2: outside comments, GLSL has only ASCII"},
      {std::string("f\0l\0", 4), "a.glsl:1: this is no UTF-8 text"},
      {"\nfloat f();\nfloat map(vec3 p) { return f(); }", "a.glsl:2: the function \"f\" is declared, but has no body"},
      {"\nfloat map(vec3 p) { return map(p); }", "a.glsl:2: the function \"map\" leads back to itself"},
      {"float map(vec3 p) {\nfor (;;) p.x++;\nreturn p.x; }", "a.glsl:2: this loop never ends"},
      {"#define providesInit" + plane, "a.glsl:1: providesInit is defined"},
  });
  EXPECT_THAT(shader_error("\nfloat x = y;", "map", 40), StartsWith("a.glsl:41: "));
  const std::string shouted = shader_error("#error \x1b[2J" + std::string(900, 'a'));
  EXPECT_EQ(shouted.find('\x1b'), std::string::npos);
  EXPECT_LT(shouted.size(), 400);
}

TEST(Glsl, WhatOnlyPixelsHaveIsAnErrorWhereItMatters) {
  for (const auto& [expression, cause] : {std::pair{"texture(iChannel0, p.xy).x", "a texture lookup"},
                                          {"textureLod(iChannel0, p, 0.).x", "a texture lookup"},
                                          {"float(textureSize(iChannel1, 0).x)", "a texture lookup"},
                                          {"fwidth(p.x)", "a derivative"},
                                          {"gl_FragCoord.x", "\"gl_FragCoord\""},
                                          {"uv.x", "\"uv\""}}) {
    const std::string start = fmt::format("in vec2 uv;\nfloat map(vec3 p) {{\nfloat a = {};\n", expression);
    EXPECT_THAT(shader_error(start + "return a > 0. ? p.x : p.y; }"),
                StartsWith(fmt::format("a.glsl:3: the result depends on {}", cause)));
    EXPECT_EQ(value_of(start + "return p.y; }"), 2);
  }
}

TEST(Glsl, ShadersPastTheLimitsAreRefused) {
  const std::string too_long = "a.glsl:1: with its calls written out, the shader passes the limit";
  const std::string calls =
      repeated("float f{0}(float x) {{ return f{1}(f{1}(x)); }}", 60) + "float map(vec3 p) { return f60(p.x); }";
  expect_errors({
      {"float f0(float x) { return sin(x); }" + calls, too_long},
      {"float map(vec3 p) { float a[2000000000]; return a[3]; }", "a.glsl:1: the shader's variables and arrays pass"},
      {"uniform vec4 a[5000];" + plane, "a.glsl:1: with \"a\", the uniforms pass the limit"},
      {"float a = " + std::string(100'000, '('), "a.glsl:1: brackets or statements are nested too deeply"},
      {"void f0() {}" + repeated("void f{0}() {{ f{1}(); }}", 2001) + "float map(vec3 p) { f2001(); return 1.; }",
       "a.glsl:1: calls, branches and loops are nested deeper"},
      {std::string(limits::shader_bytes + 1, ' '), "a.glsl:1: the shader's text passes the limit"},
      {"#define A0\n" + repeated("#define A{0} A{1} A{1}\n", 60) + "A60",
       "a.glsl:1: the shader takes longer to compile"},
  });
}

TEST(Glsl, DamagedSpirvIsRefusedOrTranslated) {
  Resolver resolver("scene.lua");
  const glsl::Sources sources = glsl::gather_sources(
      {"float map(vec3 p) { for (int i = 0; i < 9 && p.x < 4.; ++i) p[i % 3] += length(p); return p.x; }", {}, "map"},
      resolver);
  const std::vector<std::uint32_t> words = glsl::compile_to_spirv(sources, "map");
  int refusals = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    std::vector<std::uint32_t> damaged = words;
    ++damaged[i];
    try {
      const Shader shader = glsl::translate(damaged, [](std::string_view, std::uint32_t) { return Place{}; });
      EXPECT_THAT(shader.function.results.size(), testing::AllOf(testing::Ge(1), testing::Le(4)));
    } catch (const SceneError&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 100);
}

TEST(Glsl, ThreadsCompileAtOnce) {
  std::vector<std::future<float>> values(4);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = std::async([i] { return value_of(fmt::format("float map(vec3 p) {{ return p.x * {}.; }}", i)); });
  for (size_t i = 0; i < values.size(); ++i) EXPECT_EQ(values[i].get(), i);
}

using GlslIncludes = ScratchTest;

TEST_F(GlslIncludes, AreRelativeToTheFileThatHasThem) {
  fs::create_directory("lib");
  put("lib/shapes.glsl", "\xEF\xBB\xBF#pragma once\r\n#include <size.glsl>\r\nfloat ball() { return size; }");
  put("lib/size.glsl", "#version 330\nconst float size = 7.;");
  EXPECT_EQ(value_of("#include \"lib/shapes.glsl\"\n#include \"lib/shapes.glsl\" // Again.\n"
                     "#if 0\n#include \"none\"\n#endif\nfloat map(vec3 p) { return ball(); }"),
            7);
}

TEST_F(GlslIncludes, AreReadEveryTimeAndCompiledOnlyWhenTheyChange) {
  const std::string text = "#include \"size.glsl\"\nfloat map(vec3 p) { return size; }";
  put("size.glsl", "float size = 1.;");
  const ShaderPtr first = compile_text(text);
  Resolver resolver("scene.lua");
  EXPECT_EQ(compile_shader({text, {std::make_shared<std::string>("a.glsl")}, "map"}, resolver), first);
  EXPECT_EQ(resolver.inputs().size(), 1);
  put("size.glsl", "float size = 22.;");
  EXPECT_EQ(value_of(text), 22);
}

TEST_F(GlslIncludes, ErrorsNameTheirFile) {
  put("wrong.glsl", "#define A\nfloat a = b;");
  put("right.glsl", "#define A\nfloat f() {\nreturn dFdx(iTime); }");
  put("cycle.glsl", "\n#include \"cycle.glsl\"");
  put("wide.glsl", std::string("\xFF\xFE/\0/\0", 6));
  expect_errors({
      {"#include \"wrong.glsl\"", "wrong.glsl:2: \"b\""},
      {"#include \"right.glsl\"\nfloat a = b;", "a.glsl:2: \"b\""},
      {"#include \"right.glsl\"\nfloat map(vec3 p) { return f(); }", "right.glsl:3: the result depends"},
      {"#include \"cycle.glsl\"", "cycle.glsl:2: includes are nested deeper"},
      {"#include \"wide.glsl\"", "wide.glsl: this is a binary or UTF-16 file"},
      {"\n#include \"none.glsl\"", "a.glsl:2: cannot include \"none.glsl\""},
      {"\n#include \"../out.glsl\"", "a.glsl:2: \"../out.glsl\" is outside the scene's folder"},
      {repeated("#include \"{}\"\n", 1001), "a.glsl:1001: the shader passes the limit of 1000 includes"},
  });
}

}  // namespace
}  // namespace isomarch
