#include "scene/read/lua/vectors.hpp"

#include "scene/document/validate.hpp"
#include "scene/math/transform.hpp"
#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/library.hpp"

#include <fmt/core.h>

#include <cmath>

namespace isomarch::lua {
namespace {

const char methods_key = 0;

int push(lua_State* state, const Vec3& vector) { return push_userdata(state, vector), 1; }
int push(lua_State* state, double number) { return lua_pushnumber(state, number), 1; }
bool is_number(lua_State* state, int index) { return lua_type(state, index) == LUA_TNUMBER; }

std::optional<Vec3> three_numbers(lua_State* state, int first) {
  if (!is_number(state, first) || !is_number(state, first + 1) || !is_number(state, first + 2)) return {};
  return Vec3(lua_tonumber(state, first), lua_tonumber(state, first + 1), lua_tonumber(state, first + 2));
}

std::optional<Vec3> vector_or_list(lua_State* state, int index) {
  if (const Vec3* vector = vector_at(state, index)) return *vector;
  if (!lua_istable(state, index) || lua_rawlen(state, index) != 3) return {};
  const int list = lua_absindex(state, index);
  for (int i = 1; i <= 3; ++i) lua_rawgeti(state, list, i);
  const std::optional<Vec3> result = three_numbers(state, -3);
  lua_pop(state, 3);
  return result;
}

/// A number stands for all axes, and "#rrggbb" for its linear colour.
Vec3 operand(lua_State* state, int index) {
  if (is_number(state, index)) return Vec3(lua_tonumber(state, index));
  if (const std::optional<Vec3> vector = vector_or_list(state, index)) return *vector;
  if (lua_type(state, index) != LUA_TSTRING) {
    fail(state, "expected a number, a vec3 or a list of three numbers, got " + kind_at(state, index));
  }
  Value color = std::string(text_at(state, index));
  validate(color, form::color(), Script::of(state).here(state));
  return color.color();
}

int make(lua_State* state) {
  if (lua_gettop(state) <= 1) return push(state, lua_isnone(state, 1) ? Vec3(0) : operand(state, 1));
  const std::optional<Vec3> vector = vector_arguments(state, 1);
  if (!vector) fail(state, "vec3 takes three numbers, one number or a list of three");
  return push(state, *vector);
}

template <typename Operation>
int binary(lua_State* state) {
  return push(state, Operation()(operand(state, 1), operand(state, 2)));
}

int negate(lua_State* state) { return push(state, -operand(state, 1)); }
int magnitude(lua_State* state) { return push(state, length(operand(state, 1))); }
int dot_product(lua_State* state) { return push(state, dot(operand(state, 1), operand(state, 2))); }
int cross_product(lua_State* state) { return push(state, cross(operand(state, 1), operand(state, 2))); }
int count(lua_State* state) { return lua_pushinteger(state, 3), 1; }

int unit(lua_State* state) {
  const Vec3 vector = operand(state, 1);
  if (vector == Vec3(0)) fail(state, "a vec3 of length zero has no direction");
  return push(state, normalize(vector));
}

int turn(lua_State* state) {
  const std::optional<Vec3> degrees = vector_arguments(state, 2);
  if (!degrees) fail(state, ":rotate takes three numbers or a vector");
  return push(state, rotation(*degrees)(operand(state, 1)));
}

int equal(lua_State* state) {
  lua_pushboolean(state, vector_or_list(state, 1) == vector_or_list(state, 2) ? 1 : 0);
  return 1;
}

int to_text(lua_State* state) {
  const Vec3 vector = operand(state, 1);
  push_text(state, fmt::format("vec3({:.14g}, {:.14g}, {:.14g})", vector.x, vector.y, vector.z));
  return 1;
}

int look_up(lua_State* state) {
  const Vec3 vector = operand(state, 1);
  if (is_number(state, 2)) {
    const lua_Integer axis = lua_tointeger(state, 2);
    return axis >= 1 && axis <= 3 ? push(state, vector[static_cast<int>(axis) - 1]) : 0;
  }
  const std::string_view name = text_at(state, 2);
  if (name == "x" || name == "y" || name == "z") return push(state, vector[name[0] - 'x']);
  lua_rawgetp(state, LUA_REGISTRYINDEX, &methods_key);
  if (lua_getfield(state, -1, lua_tostring(state, 2)) != LUA_TNIL) return 1;
  fail(state, fmt::format("a vec3 has no {}{}", quote(name), nearest_key(state, -2, name, {"x", "y", "z"})));
}

int refuse_change(lua_State* state) { fail(state, "a vec3 cannot be changed; make another: vec3(v.x, 0, v.z)"); }

int mix(lua_State* state) {
  const Vec3 mixed = glm::mix(operand(state, 1), operand(state, 2), operand(state, 3));
  return is_number(state, 1) && is_number(state, 2) && is_number(state, 3) ? push(state, mixed.x) : push(state, mixed);
}

int smoothstep(lua_State* state) {
  const double from = luaL_checknumber(state, 1);
  const double to = luaL_checknumber(state, 2);
  const double x = luaL_checknumber(state, 3);
  return push(state, from == to ? glm::step(from, x) : glm::smoothstep(from, to, x));
}

/// The uniform Catmull-Rom spline: the points are evenly spaced in `t`, as keyframes are.
int spline(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  const double t = luaL_checknumber(state, 2);
  const bool closed = lua_toboolean(state, 3) != 0;
  const auto points = static_cast<lua_Integer>(std::min<lua_Unsigned>(lua_rawlen(state, 1), INT_MAX));
  luaL_argcheck(state, points >= 2, 1, "two or more points expected");
  luaL_argcheck(state, std::isfinite(t), 2, "a finite number expected");
  bool all_numbers = true;
  const auto given = [&](lua_Integer i) {
    lua_rawgeti(state, 1, (i + points) % points + 1);
    all_numbers = all_numbers && is_number(state, -1);
    return operand(state, -1);
  };
  const auto point = [&](lua_Integer i) {
    if (closed || (i >= 0 && i < points)) return given(i);
    return i < 0 ? 2.0 * given(0) - given(1) : 2.0 * given(points - 1) - given(points - 2);
  };
  const lua_Integer spans = closed ? points : points - 1;
  const double along = (closed ? glm::fract(t) : std::clamp(t, 0.0, 1.0)) * static_cast<double>(spans);
  const lua_Integer span = std::min(static_cast<lua_Integer>(along), spans - 1);
  const double u = along - static_cast<double>(span);
  const Vec3 from = point(span);
  const Vec3 to = point(span + 1);
  const Vec3 result = glm::mix(from, to, u * u * (3 - 2 * u)) +
                      u * (1 - u) / 2 * ((1 - u) * (to - point(span - 1)) - u * (point(span + 2) - from));
  return all_numbers ? push(state, result.x) : push(state, result);
}

}  // namespace

std::optional<Vec3> vector_arguments(lua_State* state, int first) {
  if (lua_gettop(state) == first) return vector_or_list(state, first);
  return lua_gettop(state) == first + 2 ? three_numbers(state, first) : std::nullopt;
}

void open_vectors(lua_State* state) {
  const luaL_Reg metamethods[] = {{"__add", guarded<binary<std::plus<>>>},
                                  {"__sub", guarded<binary<std::minus<>>>},
                                  {"__mul", guarded<binary<std::multiplies<>>>},
                                  {"__div", guarded<binary<std::divides<>>>},
                                  {"__unm", guarded<negate>},
                                  {"__eq", equal},
                                  {"__len", count},
                                  {"__index", guarded<look_up>},
                                  {"__newindex", guarded<refuse_change>},
                                  {"__tostring", guarded<to_text>},
                                  {}};
  define_userdata<Vec3>(state, "vec3", metamethods);
  const luaL_Reg methods[] = {{"length", guarded<magnitude>}, {"normalize", guarded<unit>},
                              {"dot", guarded<dot_product>},  {"cross", guarded<cross_product>},
                              {"rotate", guarded<turn>},      {}};
  luaL_newlib(state, methods);
  lua_rawsetp(state, LUA_REGISTRYINDEX, &methods_key);
  lua_register(state, "vec3", guarded<make>);
  lua_register(state, "mix", guarded<mix>);
  lua_register(state, "smoothstep", smoothstep);
  lua_register(state, "spline", guarded<spline>);
}

}  // namespace isomarch::lua
