#include "scene/function/glsl/compiler.hpp"

#include "app/system/confined_work.hpp"
#include "app/system/large_stack.hpp"
#include "scene/document/limits.hpp"
#include "scene/function/glsl/wrapper.hpp"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <cstring>
#include <mutex>

namespace isomarch::glsl {
namespace {

/// The first byte of the child's answer. SPIR-V or the compiler's messages follow it.
constexpr char succeeded = '+';
constexpr char failed = '-';

/// Serves the files that were gathered, so the compiler opens none.
class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const Sources& sources) : sources_(sources) {}

  IncludeResult* includeSystem(const char* name, const char*, size_t depth) override {
    const SourceFile* file = sources_.find(name);
    const bool is_too_deep = depth > limits::shader_include_nesting;
    if (file != nullptr && !file->failure && !is_too_deep)
      return new IncludeResult(name, file->text.data(), file->text.size(), nullptr);
    error_ = is_too_deep ? std::string(too_deep_include) : fmt::format("{}{}", unreadable_include, name);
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
  shader.setStringsWithLengthsAndNames(&start, nullptr, &wrapper_file, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  Includer includer(sources);
  if (!shader.parse(GetDefaultResources(), 460, false, rules, includer))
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

/// The compiler's first shader takes 60 ms, for the tables of built-in functions. The children inherit them.
void prepare_compiler() {
  glslang::InitializeProcess();
  compile("#version 460\nvoid main() {}", {});
}

std::string compile_wrapped(const Sources& sources, const std::string& entry) {
  for (Wrapper wrapper(entry);;) {
    std::string answer = compile(wrapper.around(sources.files[0].text), sources);
    if (answer[0] == succeeded || !wrapper.adapt_to(Fault(answer))) return answer;
  }
}

}  // namespace

std::vector<std::uint32_t> compile_to_spirv(const Sources& sources, const std::string& entry) {
  const Place& place = sources.files[0].place;
  if (!is_identifier(entry)) throw SceneError(place, "the entry must be the name of a function, not " + quote(entry));
  if (entry == "main") throw missing_entry(sources, entry);

  static std::once_flag prepared;
  std::call_once(prepared, prepare_compiler);
  // The compiler recurses through a long sum, and the child has the stack of the thread that starts it.
  constexpr size_t stack_bytes = size_t{64} << 20;
  ConfinedResult result;
  with_large_stack(stack_bytes, [&] {
    result =
        run_confined({limits::shader_seconds, limits::shader_memory}, [&] { return compile_wrapped(sources, entry); });
  });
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
  if (result.output[0] == failed) throw error_for(Fault(answer), sources, entry);
  std::vector<std::uint32_t> words(answer.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), answer.data(), words.size() * sizeof(std::uint32_t));
  return words;
}

}  // namespace isomarch::glsl
