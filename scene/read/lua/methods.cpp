#include "scene/read/lua/methods.hpp"

#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/objects.hpp"
#include "scene/read/lua/vectors.hpp"

#include <fmt/core.h>

namespace isomarch::lua {
namespace {

Vec3 vector_argument(lua_State* state, std::string_view method, std::string_view forms = "three numbers or a vector") {
  const std::optional<Vec3> vector = vector_arguments(state, 2);
  if (!vector) fail(state, fmt::format(":{} takes {}", method, forms));
  return *vector;
}

bool is_one_number(lua_State* state) { return lua_gettop(state) == 2 && lua_type(state, 2) == LUA_TNUMBER; }

Vec3 flat_shift(lua_State* state) {
  if (lua_gettop(state) == 2 && lua_istable(state, 2) && lua_rawlen(state, 2) == 2) {
    lua_rawgeti(state, 2, 1);
    lua_rawgeti(state, 2, 2);
    lua_remove(state, 2);
  }
  if (lua_gettop(state) == 3) lua_pushnumber(state, 0);
  return vector_argument(state, "translate", "x and y for a profile");
}

Vec3 flat_turn(lua_State* state) {
  if (is_one_number(state)) return {0, 0, lua_tonumber(state, 2)};
  return vector_argument(state, "rotate", "one angle for a profile");
}

TablePtr solid_self(lua_State* state, std::string_view method) {
  TablePtr shape = self(state, method);
  if (shape->type->family != Family::Node) fail(state, fmt::format("a profile has no :{}; extrude it first", method));
  return shape;
}

}  // namespace

TablePtr self(lua_State* state, std::string_view method) {
  Object* object = object_at(state, 1);
  if (object == nullptr || object->type->family > Family::Profile) {
    fail(state, fmt::format("call {0} on a shape, with a colon: shape:{0}(...)", method));
  }
  return ScriptBuilder(state).table_of(*object);
}

int translate(lua_State* state) {
  const TablePtr shape = self(state, "translate");
  const Vec3 shift = shape->type->family == Family::Profile ? flat_shift(state) : vector_argument(state, "translate");
  return push_object(state, ScriptBuilder(state).translated(*shape, shift));
}

int rotate(lua_State* state) {
  const TablePtr shape = self(state, "rotate");
  const Vec3 degrees = shape->type->family == Family::Profile ? flat_turn(state) : vector_argument(state, "rotate");
  return push_object(state, ScriptBuilder(state).rotated(*shape, degrees));
}

int scale(lua_State* state) {
  const TablePtr node = solid_self(state, "scale");
  const Vec3 factors = is_one_number(state) ? Vec3(lua_tonumber(state, 2))
                                            : vector_argument(state, "scale", "one or three numbers, or a vector");
  return push_object(state, ScriptBuilder(state).scaled(*node, factors));
}

int material(lua_State* state) {
  const TablePtr node = solid_self(state, "material");
  const Place place = Script::of(state).here(state);
  TablePtr result = ScriptBuilder(state).with_material(node, to_value(state, 2, place), place);
  if (result == node) return lua_settop(state, 1), 1;
  return push_object(state, std::move(result));
}

}  // namespace isomarch::lua
