#include "scene/function/glsl/compiler.hpp"

#include "app/system/confined_work.hpp"
#include "scene/document/limits.hpp"
#include "scene/document/printable.hpp"
#include "scene/document/text.hpp"
#include "scene/function/glsl/translate.hpp"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace isomarch::glsl {
namespace {

constexpr size_t deepest_include = 32;
/// The file of the lines around the user's text.
constexpr const char* wrapper = "wrapper";
/// The first byte of the child's answer. SPIR-V or the compiler's messages follow it.
constexpr char succeeded = '+';
constexpr char failed = '-';
/// What the includer says, before the index of the file.
constexpr std::string_view unreadable = "isomarch_unreadable ";
constexpr std::string_view too_deep = "isomarch_too_deep";

/// What a text may use without declaring it, by name.
using Declarations = std::map<std::string, std::string>;

Declarations standard_declarations() {
  Declarations all;
  for (const BuiltInUniform& uniform : built_in_uniforms())
    all.emplace(uniform.name, fmt::format("uniform {} {};", uniform.type, uniform.name));
  for (int channel = 0; channel < 4; ++channel)
    all.emplace(fmt::format("iChannel{}", channel), fmt::format("uniform sampler2D iChannel{};", channel));
  // Older GLSL has the first ones, and lets the last ones be names.
  for (const auto& [name, meaning] : {std::pair{"gl_FragColor", "isomarch_color"},
                                      {"gl_FragData", "isomarch_colors"},
                                      {"varying", "in"},
                                      {"texture2D", "texture"},
                                      {"texture2DLod", "textureLod"},
                                      {"textureCube", "texture"},
                                      {"textureCubeLod", "textureLod"}})
    all.emplace(name, fmt::format("#define {} {}", name, meaning));
  return all;
}

std::string wrapped(const std::string& text, const std::string& entry, const Declarations& declarations) {
  std::string start;
  for (const auto& [name, declaration] : declarations) start += declaration + '\n';
  return fmt::format(R"(#version 450
#extension GL_GOOGLE_include_directive : enable
{start}vec4 isomarch_color, isomarch_colors[8];
vec3 {point}; vec4 {results}; int {count};
void isomarch_keep(float v) {{ {results}.x = v; {count} = 1; }}
void isomarch_keep(vec2 v) {{ {results}.xy = v; {count} = 2; }}
void isomarch_keep(vec3 v) {{ {results}.xyz = v; {count} = 3; }}
void isomarch_keep(vec4 v) {{ {results} = v; {count} = 4; }}
#define main isomarch_unused_main
#line 1 "0"
{text}
#line 1 "{wrapper}"
#undef main
void main() {{ isomarch_keep({entry}({point})); }}
)",
                     fmt::arg("start", start), fmt::arg("point", point_variable), fmt::arg("results", results_variable),
                     fmt::arg("count", count_variable), fmt::arg("text", text), fmt::arg("wrapper", wrapper),
                     fmt::arg("entry", entry));
}

/// The first error among the compiler's messages, which read "ERROR: FILE:LINE: 'TOKEN' : CAUSE".
struct Fault {
  std::string_view file;
  std::uint32_t line = 0;
  std::string_view token;
  std::string_view cause;

  explicit Fault(std::string_view messages) {
    constexpr std::string_view mark = "ERROR: ";
    const size_t at = messages.find(mark);
    cause = at == std::string::npos ? messages : messages.substr(at + mark.size());
    cause = cause.substr(0, cause.find('\n'));
    if (const size_t colon = cause.find(':'); colon != std::string::npos) {
      const char* end = std::from_chars(&cause[colon] + 1, cause.data() + cause.size(), line).ptr;
      file = cause.substr(0, colon);
      cause = trimmed(cause.substr(std::min<size_t>(end - cause.data() + 1, cause.size())));
    }
    if (const size_t end = cause.find("' :"); cause.starts_with('\'') && end != std::string::npos && end > 0) {
      token = cause.substr(1, end - 1);
      cause.remove_prefix(end + 3);
    }
    cause = trimmed(cause);
  }

  bool says(std::string_view words) const { return cause.find(words) != std::string::npos; }
};

/// Serves the files that were gathered, so the compiler opens none.
class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const Sources& sources) : sources_(sources) {}

  IncludeResult* includeSystem(const char* name, const char*, size_t depth) override {
    const SourceFile* file = sources_.find(name);
    if (file != nullptr && !file->failure && depth <= deepest_include)
      return new IncludeResult(name, file->text.data(), file->text.size(), nullptr);
    error_ = depth > deepest_include ? std::string(too_deep) : fmt::format("{}{}", unreadable, name);
    return new IncludeResult("", error_.data(), error_.size(), nullptr);
  }
  void releaseInclude(IncludeResult* result) override { delete result; }

 private:
  const Sources& sources_;
  std::string error_;
};

std::string compile(const std::string& text, const Sources& sources) {
  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgRelaxedErrors | EShMsgSuppressWarnings);
  const char* start = text.c_str();
  glslang::TShader shader(EShLangFragment);
  shader.setStringsWithLengthsAndNames(&start, nullptr, &wrapper, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  Includer includer(sources);
  if (!shader.parse(GetDefaultResources(), 450, false, rules, includer))
    return failed + std::string(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules)) return failed + std::string(program.getInfoLog());

  std::vector<unsigned> words;
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words, &logger, &options);
  return succeeded + std::string(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(unsigned));
}

/// Runs in a process of its own.
std::string run_compiler(const Sources& sources, const std::string& entry) {
  glslang::InitializeProcess();
  // Only the compiler can tell which names the text declares itself.
  for (Declarations declarations = standard_declarations();;) {
    std::string answer = compile(wrapped(sources.files[0].text, entry, declarations), sources);
    if (answer[0] == succeeded) return answer;
    const Fault fault(answer);
    const auto is_redeclared = [&](const auto& declaration) {
      const std::string& name = declaration.first;
      if (fault.says("Macro redefined")) return fault.cause.ends_with(" " + name);
      if (fault.says("nameless block contains a member")) return declaration.second.starts_with("uniform");
      return fault.token == name && (fault.says("redefinition") || fault.says("redeclar"));
    };
    if (std::erase_if(declarations, is_redeclared) == 0) return answer;
  }
}

[[noreturn]] void report_entry(const Sources& sources, const std::string& entry) {
  const std::vector<std::string_view> candidates = likely_entries(sources);
  throw SceneError(sources.files[0].place,
                   fmt::format("the shader has no function {} that takes one vec3 and returns a float or a vector{}",
                               quote(entry), suggestion(entry, candidates)));
}

[[noreturn]] void report(const Fault& fault, const Sources& sources, const std::string& entry) {
  const Place place = sources.locate(fault.file, fault.line);
  if (const size_t at = fault.cause.find(unreadable); at != std::string::npos) {
    const SourceFile* file = sources.find(fault.cause.substr(at + unreadable.size()));
    if (file != nullptr && file->failure) std::rethrow_exception(file->failure);
    throw SceneError(place, "this #include must stand on a line of its own");
  }
  if (fault.says(too_deep))
    throw SceneError(place,
                     fmt::format("includes are nested over {} deep; does a file include itself?", deepest_include));
  if (fault.says("Recursion detected")) throw SceneError(place, "a function calls itself, which GLSL does not allow");
  if (fault.file == wrapper && fault.line > 0) {
    if (fault.token == entry || fault.token == "isomarch_keep") report_entry(sources, entry);
    const std::string& text = sources.files[0].text;
    throw SceneError(sources.locate("0", std::ranges::count(text, '\n')),
                     "the text ends too soon: a bracket, a semicolon, a comment or an #if is left open");
  }
  constexpr size_t longest_cause = 300;
  const std::string cause = printable_name(start_of(fault.cause, longest_cause));
  throw SceneError(place, fault.token.empty() ? cause : fmt::format("{}: {}", quote(fault.token), cause));
}

}  // namespace

std::vector<std::uint32_t> compile_to_spirv(const Sources& sources, const std::string& entry) {
  const Place& place = sources.files[0].place;
  if (!is_identifier(entry)) throw SceneError(place, "the entry must be the name of a function, not " + quote(entry));
  if (entry == "main") report_entry(sources, entry);

  const ConfinedResult result =
      run_confined({limits::shader_seconds, limits::shader_memory}, [&] { return run_compiler(sources, entry); });
  if (result.ending == ConfinedResult::Ending::OutOfTime) {
    throw SceneError(
        place, fmt::format("the shader takes longer to compile than the limit of {} seconds", limits::shader_seconds));
  }
  if (result.ending == ConfinedResult::Ending::Crashed) {
    throw SceneError(place, fmt::format("the GLSL compiler failed; the shader may be nested too deeply, or need over "
                                        "the limit of {} MB",
                                        limits::shader_memory >> 20));
  }
  const std::string_view answer = std::string_view(result.output).substr(1);
  if (result.output[0] == failed) report(Fault(answer), sources, entry);
  std::vector<std::uint32_t> words(answer.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), answer.data(), words.size() * sizeof(std::uint32_t));
  return words;
}

}  // namespace isomarch::glsl
