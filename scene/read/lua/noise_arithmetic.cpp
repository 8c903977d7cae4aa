#include "scene/read/lua/noise_arithmetic.hpp"

#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/objects.hpp"

#include <fmt/core.h>

namespace isomarch::lua {
namespace {

bool is_noise(lua_State* state, int index) {
  const Object* object = object_at(state, index);
  return object != nullptr && object->type->family == Family::Noise;
}

std::pair<Value, Value> operands(lua_State* state, char symbol) {
  const auto operand = [&](int index) -> Value {
    if (is_noise(state, index)) return object_at(state, index)->table;
    if (lua_type(state, index) == LUA_TNUMBER) return lua_tonumber(state, index);
    fail(state, fmt::format("{} works on noises and numbers, not {} and {}{}", symbol, kind_at(state, 1),
                            kind_at(state, 2), has_noise_operand(state) ? "" : "; :scale resizes a shape"));
  };
  return {operand(1), operand(2)};
}

TablePtr combined(lua_State* state, std::string_view type, const Value& a, const Value& b) {
  return ScriptBuilder(state).make(*find_type(Family::Noise, type), {}, List{a, b}, Script::of(state).here(state));
}

Value negated(lua_State* state, const Value& operand) {
  return operand.is_number() ? Value(-operand.number()) : Value(combined(state, "multiply", operand, -1.0));
}

}  // namespace

bool has_noise_operand(lua_State* state) { return is_noise(state, 1) || is_noise(state, 2); }

int add_noises(lua_State* state) {
  const auto [a, b] = operands(state, '+');
  return push_object(state, combined(state, "add", a, b));
}

int subtract_noises(lua_State* state) {
  const auto [a, b] = operands(state, '-');
  return push_object(state, combined(state, "add", a, negated(state, b)));
}

int multiply_noises(lua_State* state) {
  const auto [a, b] = operands(state, '*');
  return push_object(state, combined(state, "multiply", a, b));
}

int divide_noises(lua_State* state) {
  const auto [a, b] = operands(state, '/');
  if (!b.is_number()) return push_object(state, combined(state, "divide", a, b));
  if (b.number() == 0) fail(state, "this divides a noise by zero");
  return push_object(state, combined(state, "multiply", a, 1 / b.number()));
}

int negate_noise(lua_State* state) {
  if (!is_noise(state, 1)) fail(state, "- negates a noise, not " + kind_at(state, 1));
  return push_object(state, combined(state, "multiply", object_at(state, 1)->table, -1.0));
}

}  // namespace isomarch::lua
