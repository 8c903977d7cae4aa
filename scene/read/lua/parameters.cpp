#include "scene/document/text.hpp"
#include "scene/document/validate.hpp"
#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/library.hpp"
#include "scene/read/lua/userdata.hpp"

#include <fmt/core.h>

#include <array>

namespace isomarch::lua {
namespace {

Form form_of(const Parameter& parameter) {
  if (parameter.fallback.is_boolean()) return form::boolean();
  if (!parameter.fallback.is_number()) return form::color();
  return form::number(parameter.least.value_or(-limits::magnitude), parameter.most.value_or(limits::magnitude));
}

/// Takes `{ min = 0, max = 1, step = 0.1 }`, or the same without the names.
void read_range(lua_State* state, Parameter& parameter, const Place& place) {
  if (lua_isnoneornil(state, 3)) return;
  luaL_checktype(state, 3, LUA_TTABLE);
  const std::vector<std::string_view> names{"min", "max", "step"};
  const std::array targets{&parameter.least, &parameter.most, &parameter.step};
  auto [named, listed] = to_arguments(state, 3, place);
  if (listed.size() > names.size()) fail(state, "param takes min, max and step, and nothing more");
  for (size_t i = 0; i < listed.size(); ++i) named.push_back({std::string(names[i]), listed[i]});
  for (Member& member : named) {
    const size_t slot = std::ranges::find(names, member.key) - names.begin();
    if (slot == names.size())
      fail(state, "unknown key " + quote(member.key) + " in param" + suggestion(member.key, names));
    if (!parameter.fallback.is_number()) fail(state, "only a param that is a number takes min, max and step");
    validate(member.value, member.key == "step" ? form::positive() : form::number(), place, member.key);
    *targets.at(slot) = member.value.number();
  }
  if (parameter.least && parameter.most && *parameter.least > *parameter.most) fail(state, "min is above max");
}

/// What the text after `-D name=` means; the text itself if it is no boolean, number or "r,g,b".
Value parse_define(const std::string& text, const Value& fallback) {
  if (fallback.is_boolean() && (text == "true" || text == "1")) return true;
  if (fallback.is_boolean() && (text == "false" || text == "0")) return false;
  List numbers;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(',', start), text.size());
    const std::optional<double> number = parse_number(std::string_view(text).substr(start, end - start));
    if (!number) return text;
    numbers.emplace_back(*number);
    start = end + 1;
  }
  if (numbers.size() == 1) return numbers[0];
  return numbers.size() == 3 ? Value(numbers) : Value(text);
}

Value chosen_value(const Parameter& parameter, const ReadOptions& options, const Place& place) {
  const auto define = options.defines.find(parameter.name);
  if (define == options.defines.end()) return parameter.fallback;
  Value value = parse_define(define->second, parameter.fallback);
  const Form form = form_of(parameter);
  if (options.ignore_stale_defines && value.is_number() && parameter.fallback.is_number()) {
    value = std::clamp(value.number(), form.least, form.most);
  }
  try {
    validate(value, form, place, "-D " + parameter.name);
  } catch (const SceneError&) {
    if (options.ignore_stale_defines) return parameter.fallback;
    throw;
  }
  // A script whose default is a vector may do arithmetic on it, and a number would pass for a slider's.
  const bool is_color = form.kind == Form::Kind::Either;
  return is_color && (parameter.fallback.is_list() || value.is_number()) ? Value(value.color()) : value;
}

bool same_declaration(const Parameter& a, const Parameter& b) {
  const auto meaning = [](const Value& value) {
    return value.is_boolean() ? Vec3(value.boolean() ? 1 : 0) : value.color();
  };
  return describe(form_of(a)) == describe(form_of(b)) && meaning(a.fallback) == meaning(b.fallback);
}

int param(lua_State* state) {
  Script& script = Script::of(state);
  const Place place = script.here(state);
  Parameter declared;
  declared.name = text_at(state, 1);
  if (declared.name.empty() || declared.name.size() > limits::parameter_name ||
      std::ranges::any_of(declared.name, [](unsigned char c) { return c < ' ' || c == '='; })) {
    fail(state, fmt::format("a param's name has 1 to {} characters, and no \"=\"", limits::parameter_name));
  }
  declared.fallback = to_value(state, 2, place);
  read_range(state, declared, place);
  Form form = form_of(declared);
  if (form.kind == Form::Kind::Either) form.label = "a number, true or false, or a colour as the default";
  validate(declared.fallback, form, place, "param " + declared.name);
  declared.value = chosen_value(declared, script.options, place);

  std::vector<Parameter>& parameters = script.source.parameters;
  const auto earlier = std::ranges::find(parameters, declared.name, &Parameter::name);
  if (earlier == parameters.end()) {
    if (parameters.size() == limits::parameters) fail(state, fmt::format("the limit is {} params", limits::parameters));
    parameters.push_back(declared);
  } else if (!same_declaration(*earlier, declared)) {
    fail(state, fmt::format("param {} is already declared with another default or range", quote(declared.name)));
  }

  if (declared.value.is_triple()) {
    push_userdata(state, declared.value.vec3());
  } else {
    push_value(state, declared.value);
  }
  return 1;
}

}  // namespace

void open_parameters(lua_State* state) { lua_register(state, "param", guarded<param>); }

}  // namespace isomarch::lua
