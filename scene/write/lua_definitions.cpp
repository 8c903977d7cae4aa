// Annotations in the LuaCATS notation of the Lua language server.

#include "scene/read/lua/naming.hpp"
#include "scene/write/json_writer.hpp"
#include "scene/write/reference.hpp"

#include <fmt/format.h>

namespace isomarch::reference {
namespace {

using Kind = Form::Kind;

/// What the schema does not describe.
constexpr std::string_view preamble = R"(---@meta
-- Generated from the schema in scene/ by scene/write/lua_definitions.cpp. For editors; scenes do not load it.

---@alias isomarch.Vector vec3|number[]
---@alias isomarch.Color number|string|isomarch.Vector

---@class vec3
---@field x number
---@field y number
---@field z number
---@operator add(isomarch.Vector|number): vec3
---@operator sub(isomarch.Vector|number): vec3
---@operator mul(isomarch.Vector|number): vec3
---@operator div(isomarch.Vector|number): vec3
---@operator unm: vec3
---@field length fun(self: vec3): number
---@field normalize fun(self: vec3): vec3
---@field dot fun(self: vec3, other: isomarch.Vector): number
---@field cross fun(self: vec3, other: isomarch.Vector): vec3
---@field rotate fun(self: vec3, x: number|isomarch.Vector, y?: number, z?: number): vec3

---Three numbers, one for all axes, a list of three, or "#rrggbb" as a linear colour.
---@param x? isomarch.Color
---@param y? number
---@param z? number
---@return vec3
function vec3(x, y, z) end

---From `a` at 0 to `b` at 1.
---@param a isomarch.Color
---@param b isomarch.Color
---@param t number
---@return vec3
---@overload fun(a: number, b: number, t: number): number
function mix(a, b, t) end

---Eases from 0 at `from` to 1 at `to`.
---@param from number
---@param to number
---@param x number
---@return number
function smoothstep(from, to, x) end

---The point at `t`, from 0 to 1, on a smooth curve through `points`.
---@param points isomarch.Vector[]
---@param t number
---@param closed? boolean
---@return vec3
---@overload fun(points: number[], t: number, closed?: boolean): number
function spline(points, t, closed) end

---A control in the viewer, and `-D name=value` on the command line.
---@generic T
---@param name string
---@param default T A number, a boolean or a colour.
---@param range? { min?: number, max?: number, step?: number }
---@return T
function param(name, default, range) end

---The rows of a file in the scene's folder, keyed by the header's names.
---@param path string
---@param options? { header?: boolean, separator?: string, decimal?: "."|"," }
---@return table[]
function read_csv(path, options) end

---The data of a file in the scene's folder.
---@param path string
---@return any
function read_json(path) end

---In seconds.
---@type number
time = 0

noise = {}

---@class isomarch.Noise
---@operator add(isomarch.Noise|number): isomarch.Noise
---@operator sub(isomarch.Noise|number): isomarch.Noise
---@operator mul(isomarch.Noise|number): isomarch.Noise
---@operator div(isomarch.Noise|number): isomarch.Noise
---@operator unm: isomarch.Noise

---@class isomarch.Light
---@class isomarch.Pattern

---A solid node or a 2D profile.
---@class isomarch.Shape
---@operator add(isomarch.Shape): isomarch.Shape
---@operator sub(isomarch.Shape): isomarch.Shape
---@operator band(isomarch.Shape): isomarch.Shape
---@field translate fun(self: isomarch.Shape, x: number|isomarch.Vector, y?: number, z?: number): isomarch.Shape
---@field rotate fun(self: isomarch.Shape, x: number|isomarch.Vector, y?: number, z?: number): isomarch.Shape
---@field scale fun(self: isomarch.Shape, x: number|isomarch.Vector, y?: number, z?: number): isomarch.Shape
---@field material fun(self: isomarch.Shape, material: string|isomarch.Material): isomarch.Shape
local Shape = {}
)";

std::string class_of(Family family) {
  std::string name(family <= Family::Profile ? "shape" : family_name(family));
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return "isomarch." + name;
}

std::string annotation(const Form& form) {
  std::vector<std::string> parts(form.parts.size());
  std::ranges::transform(form.parts, parts.begin(), annotation);
  switch (form.kind) {
    case Kind::Number:
    case Kind::Integer:  // Which accepts 12.0.
      return "number";
    case Kind::Boolean:
      return "boolean";
    case Kind::Text:
    case Kind::HexColor:
      return form.choices.empty() ? "string" : fmt::format("\"{}\"", fmt::join(form.choices, "\"|\""));
    case Kind::Sequence:
      if (parts[0] == "number") return form.least == 3 && form.most == 3 ? "isomarch.Vector" : "number[]";
      if (form.parts[0].kind == Kind::Object) parts[0] += "|table|false";  // Nested lists are flattened.
      return fmt::format("({})[]", parts[0]);
    case Kind::Tuple:
      return "any[]";
    case Kind::Map:
      return fmt::format("table<string, {}>", parts[0]);
    case Kind::Object:
      return class_of(form.family);
    case Kind::Either:
      return fmt::format("{}", fmt::join(parts, "|"));
  }
  return {};
}

std::string fields(std::span<const Key> keys) {
  std::string text;
  for (const Key& key : keys) {
    if (key.name.starts_with('$')) continue;
    const bool may_be_listed = key.name == "children" || key.name == "profile";
    text += fmt::format("---@field {}{} {} {}{}\n", key.name, key.required && !may_be_listed ? "" : "?",
                        annotation(key.form), key.help,
                        key.fallback.is_null() ? "" : fmt::format(" Default: {}.", to_json_line(key.fallback)));
  }
  return text;
}

std::string common_class(Family family) { return fmt::format("isomarch.{}_keys", family_name(family)); }

std::string constructor(const Type& type) {
  const std::string keys = fmt::format("isomarch.{}.{}", family_name(type.family), type.name);
  std::string text = fmt::format("\n---@class {}{}\n{}", keys,
                                 type.common_keys > 0 ? ": " + common_class(type.family) : "", fields(own_keys(type)));
  if (lua::is_twin(type)) return text;
  const bool has_twin = type.family == Family::Node && find_type(Family::Profile, type.name) != nullptr;
  const auto declare = [&](std::string_view owner) {
    text += fmt::format("\n---{}\n---@param keys? {}{}\n---@return {}\nfunction {}{}(keys) end\n", type.help, keys,
                        has_twin ? fmt::format("|isomarch.profile.{}", type.name) : "", class_of(type.family), owner,
                        type.name);
  };
  declare(type.family == Family::Noise ? "noise." : "");
  if (lua::is_method(type)) declare("Shape:");
  return text;
}

}  // namespace

std::string lua_definitions() {
  std::string text(preamble);
  for (const Type& type : schema()) {
    if (type.common_keys > 0 && starts_family(type)) {
      text += fmt::format("\n---@class {}\n{}", common_class(type.family), fields(common_keys(type)));
    }
    text += has_type_key(type.family)
                ? constructor(type)
                : fmt::format("\n---{}\n---@class {}\n{}", type.help, class_of(type.family), fields(type.keys));
  }
  return text;
}

}  // namespace isomarch::reference
