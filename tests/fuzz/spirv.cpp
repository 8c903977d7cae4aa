// Bytes at random are hardly ever SPIR-V, so an input is also read as changes to a module that the compiler wrote.

#include "scene/function/evaluate.hpp"
#include "scene/function/glsl/compiler.hpp"
#include "scene/function/glsl/translate.hpp"
#include "tests/fuzz/support.hpp"

#include <cstring>

namespace isomarch {
namespace {

constexpr const char* shader_text = R"(
uniform int rounds = 3;
uniform Block { mat2 turn; bool flag; };
struct Hit { float depths[2]; ivec2 cell; };
const float table[3] = float[](1., 2., 4.);
float global = iTime + 1.;
float fold(inout vec3 p, Hit hit) {
  for (int i = 0; i < rounds && dot(p, p) < 9.; ++i) {
    if (p.x > 2.) return hit.depths[i];
    for (int j = 0; j < 2; ++j) { if (flag) continue; p.xy = inverse(turn) * p.yx + table[i]; }
    if (p.y > 3.) break;
  }
  return modf(p.x, p.z) + refract(p, cross(p, p.zxy), 0.5)[hit.cell.x];
}
vec2 map(vec3 p) {
  Hit hit;
  hit.depths[int(p.x)] = fwidth(p.y) * 0.;
  do { p.z += global; } while (p.z < 2. || ++hit.cell.y < 2);
  switch (int(packUnorm2x16(p.xy) % 3u)) { case 0: p = abs(p); case 1: break; default: discard; }
  return vec2(fold(p, hit), bitfieldExtract(floatBitsToInt(p.x), 2, 5));
})";

/// What ir.hpp promises of a function.
void check_order(const ir::Function& function) {
  const auto is_within = [&](std::uint32_t loop, std::uint32_t outer) {
    while (loop > outer) loop = function.loops.at(loop - 1).parent;
    return loop == outer;
  };
  for (ir::Id id = 0; id < function.terms.size(); ++id) {
    const ir::Term& term = function[id];
    const std::uint32_t loop = term.op == ir::Op::Exit ? term.number + 1 : term.loop;
    for (const ir::Id operand : term.operands) {
      if (operand != ir::no_term && (operand >= id || !is_within(loop, function[operand].loop)))
        throw std::logic_error("a term has an operand that it cannot reach");
    }
  }
  for (const ir::Id result : function.results) {
    if (function.terms.at(result).loop != 0 || function[result].scalar != ir::Scalar::Real)
      throw std::logic_error("a result is no real outside all loops");
  }
}

}  // namespace

void fuzz(const std::string& input) {
  static const std::vector<std::uint32_t> sound = [] {
    Resolver resolver("scene.lua");
    return glsl::compile_to_spirv(glsl::gather_sources({shader_text, {}, "map"}, resolver), "map");
  }();
  std::vector<std::uint32_t> given(input.size() / sizeof(std::uint32_t));
  if (!given.empty()) std::memcpy(given.data(), input.data(), given.size() * sizeof(std::uint32_t));
  const bool is_whole = !given.empty() && given[0] == sound[0];
  std::vector<std::uint32_t> words = is_whole ? given : sound;
  for (size_t i = 0; !is_whole && i < given.size(); ++i) {
    // The lower half of a word is an opcode or an <id>.
    std::uint32_t& word = words[(given[i] >> 16) % words.size()];
    const std::uint32_t number = given[i] & 0x3ff;
    const std::array changes{(word & ~0xffffU) | number, word + number % 16 - 8, word + (number << 16), number << 22};
    word = changes.at((given[i] >> 10) % changes.size());
  }

  const Shader shader = glsl::translate(words, [](std::string_view, std::uint32_t) { return Place{}; });
  check_order(shader.function);
  std::vector<float> uniforms;
  for (const Shader::Uniform& one : shader.uniforms)
    uniforms.insert(uniforms.end(), one.initial.begin(), one.initial.end());
  ir::Evaluator(shader.function, uniforms)({0.25, -0.5, 1});
}

}  // namespace isomarch
