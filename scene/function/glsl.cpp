#include "scene/function/glsl.hpp"

#include "scene/function/glsl/compiler.hpp"
#include "scene/function/glsl/translate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <mutex>

namespace isomarch {
namespace {

/// The shaders that were asked for last.
class ShaderCache {
 public:
  std::shared_ptr<const Shader> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->shader;
  }

  void add(std::string key, std::shared_ptr<const Shader> shader) {
    const size_t bytes = key.size() + shader->function.terms.size() * sizeof(ir::Term);
    const std::scoped_lock lock(mutex_);
    entries_.push_front({std::move(key), std::move(shader), bytes});
    for (bytes_ += bytes; bytes_ > most_bytes || entries_.size() > most_entries; entries_.pop_back())
      bytes_ -= entries_.back().bytes;
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Shader> shader;
    size_t bytes;
  };
  static constexpr size_t most_entries = 256;
  static constexpr size_t most_bytes = size_t{64} << 20;

  std::mutex mutex_;
  std::list<Entry> entries_;
  size_t bytes_ = 0;
};

/// All that a shader follows from.
std::string key_of(const glsl::Sources& sources, const std::string& entry) {
  std::string key = entry;
  for (const glsl::SourceFile& file : sources.files)
    key += fmt::format("{0}{1}{0}{2}{0}{3}", '\0', to_string(file.place), file.failure.has_value(), file.text);
  for (const auto& [name, numbers] : sources.defaults)
    key += fmt::format("{}{}={}", '\0', name, fmt::join(numbers, ","));
  return key;
}

void give_defaults(const glsl::Sources& sources, Shader::Uniform& uniform) {
  const auto& built_ins = built_in_uniforms();
  const auto built_in = std::ranges::find(built_ins, uniform.name, &BuiltInUniform::name);
  uniform.is_built_in = built_in != built_ins.end();
  if (uniform.is_built_in && std::ranges::count(uniform.initial, 0) == std::ssize(uniform.initial)) {
    std::copy_n(built_in->initial.begin(), std::min(built_in->initial.size(), uniform.initial.size()),
                uniform.initial.begin());
  }
  const auto annotated = sources.defaults.find(uniform.name);
  if (annotated != sources.defaults.end() && annotated->second.size() == uniform.initial.size())
    uniform.initial = annotated->second;
}

}  // namespace

const std::vector<BuiltInUniform>& built_in_uniforms() {
  static const std::vector<BuiltInUniform> all{
      {"iTime", "float", {0}},
      {"iTimeDelta", "float", {1.0F / 60}},
      {"iFrame", "int", {0}},
      {"iFrameRate", "float", {60}},
      {"iResolution", "vec3", {1280, 720, 1}},
      {"iMouse", "vec4", {0, 0, 0, 0}},
      {"iDate", "vec4", {2000, 0, 1, 0}},
      {"iSampleRate", "float", {44100}},
      {"iChannelTime", "float[4]", {0, 0, 0, 0}},
      {"iChannelResolution", "vec3[4]", {256, 256, 1, 256, 256, 1, 256, 256, 1, 256, 256, 1}},
      {"iZoom", "float", {1}},
  };
  return all;
}

std::shared_ptr<const Shader> compile_shader(const ShaderSource& source, Resolver& resolver) {
  // A runaway script may still be here when the program ends.
  static ShaderCache& cache = *new ShaderCache;
  const glsl::Sources sources = glsl::gather_sources(source, resolver);
  std::string key = key_of(sources, source.entry);
  if (std::shared_ptr<const Shader> known = cache.find(key)) return known;

  const auto locate = [&](std::string_view file, std::uint32_t line) { return sources.locate(file, line); };
  const auto shader = std::make_shared<Shader>(glsl::translate(glsl::compile_to_spirv(sources, source.entry), locate));
  for (Shader::Uniform& uniform : shader->uniforms) give_defaults(sources, uniform);
  cache.add(std::move(key), shader);
  return shader;
}

}  // namespace isomarch
