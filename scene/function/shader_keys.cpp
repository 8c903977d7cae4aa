#include "scene/function/shader_keys.hpp"

#include "scene/function/glsl.hpp"

#include <fmt/core.h>

#include <cmath>
#include <optional>

namespace isomarch {
namespace {

ShaderSource source_of(const Table& table, Resolver& resolver) {
  const std::string& entry = table["entry"].text();
  if (const Value* code = table.find("code"))
    return {code->text(), {std::make_shared<std::string>(to_string(table.place) + ": code"), 1}, entry};
  const SceneInput file = resolver.search(table["file"].text(), table.place);
  try {
    return {*resolver.load_text(file), {std::make_shared<std::string>(file.path.string()), 1}, entry};
  } catch (const SceneError& error) {
    throw SceneError(table.place, fmt::format("file: {}", error.what()));
  }
}

void flatten(const Value& value, std::vector<float>& numbers) {
  if (value.is_list()) {
    for (size_t i = 0; i < value.size(); ++i) flatten(value[i], numbers);
  } else {
    numbers.push_back(static_cast<float>(value.is_boolean() ? static_cast<int>(value.boolean()) : value.number()));
  }
}

std::optional<double> built_in_value(std::string_view name, const Moment& moment) {
  if (name == "iTime") return moment.time;
  if (name == "iFrame") return std::floor(moment.time * moment.frames_a_second + 1e-6);
  if (name == "iFrameRate") return moment.frames_a_second;
  if (name == "iTimeDelta") return 1 / moment.frames_a_second;
  if (name == "iZoom") return moment.zoom ? moment.zoom() : 1;
  return std::nullopt;
}

void set_values(const Table& table, const Shader& shader, std::vector<float>& slots) {
  for (const Member& member : table["values"].table().members) {
    const auto uniform = std::ranges::find(shader.uniforms, member.key, &Shader::Uniform::name);
    if (uniform == shader.uniforms.end()) {
      std::vector<std::string_view> names;
      for (const Shader::Uniform& other : shader.uniforms) {
        if (!other.is_built_in) names.push_back(other.name);
      }
      throw SceneError(table.place, fmt::format("values: the shader has no uniform {}{}", quote(member.key),
                                                names.empty() ? "" : suggestion(member.key, names)));
    }
    std::vector<float> numbers;
    flatten(member.value, numbers);
    if (numbers.size() != uniform->initial.size()) {
      throw SceneError(table.place,
                       fmt::format("values: the uniform {} takes {} number{}, not {}", quote(member.key),
                                   uniform->initial.size(), uniform->initial.size() == 1 ? "" : "s", numbers.size()));
    }
    std::ranges::copy(numbers, slots.begin() + uniform->first_slot);
  }
}

}  // namespace

std::vector<Key> shader_keys(const char* default_entry, std::vector<Key> more) {
  using namespace form;
  const Form scalar = either({number(), boolean()});
  more.insert(more.begin(),
              {{"code", text(), {}, "The GLSL itself; or give `file`."},
               {"file", text(), {}, "A file of GLSL."},
               {"entry", text(), default_entry, "The name of the function, which takes a `vec3`."},
               {"values",
                map(either({number(), boolean(), list(either({number(), boolean(), list(scalar)}))})),
                {},
                "For the `uniform`s of these names: a number, or a list for a vector, matrix or array."}});
  return more;
}

Complaint check_shader(const Table& table) {
  if ((table.find("code") != nullptr) == (table.find("file") != nullptr)) return {"", "give one of code and file"};
  return {};
}

LoadedShader load_shader(const Table& table, Resolver& resolver, const Moment& moment) {
  const std::shared_ptr<const Shader> shader = compile_shader(source_of(table, resolver), resolver);
  LoadedShader loaded{{{shader, &shader->function}, {}}, shader->place};
  std::vector<float>& slots = loaded.bound.uniforms;
  for (const Shader::Uniform& uniform : shader->uniforms) {
    slots.insert(slots.end(), uniform.initial.begin(), uniform.initial.end());
    // One that is not read stays as it is, so that nothing is measured again for its sake.
    if (!uniform.is_used || uniform.initial.size() != 1) continue;
    if (const std::optional<double> value = built_in_value(uniform.name, moment))
      slots.back() = static_cast<float>(*value);
    loaded.reads_time |= uniform.name == "iTime" || uniform.name == "iFrame";
  }
  if (table.find("values") != nullptr) set_values(table, *shader, slots);
  return loaded;
}

}  // namespace isomarch
