#include "scene/read/lua/objects.hpp"

#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/noise_arithmetic.hpp"
#include "scene/read/lua/userdata.hpp"

#include <fmt/core.h>

namespace isomarch::lua {
namespace {

/// `nil`, `false` or `union {}`: what a loop starts from.
bool is_nothing(lua_State* state, int index) {
  const Object* object = object_at(state, index);
  if (object == nullptr) return lua_toboolean(state, index) == 0;
  return object->is_empty_union();
}

int join(lua_State* state, std::string_view name, char symbol) {
  lua_settop(state, 2);
  Object* left = object_at(state, 1);
  Object* right = object_at(state, 2);
  const auto is_shape = [](const Object* object) {
    return object != nullptr && object->type->family <= Family::Profile;
  };
  const bool adds = symbol == '+';
  if (is_shape(left) && (adds ? is_nothing(state, 2) : lua_toboolean(state, 2) == 0)) return lua_settop(state, 1), 1;
  if (is_shape(right) && adds && is_nothing(state, 1)) return 1;
  if (!is_shape(left) || !is_shape(right) || left->type->family != right->type->family) {
    const bool moves = userdata_at<Vec3>(state, 2) != nullptr;
    fail(state, fmt::format("{} joins two nodes or two profiles, not {} and {}{}", symbol, kind_at(state, 1),
                            kind_at(state, 2), moves ? "; :translate moves a shape" : ""));
  }
  Script::of(state).adopt(push_userdata(state, Object{ScriptBuilder(state).join(name, *left, *right)}, 2));
  lua_insert(state, 1);
  lua_setiuservalue(state, 1, 2);
  lua_setiuservalue(state, 1, 1);
  return 1;
}

int add(lua_State* state) { return has_noise_operand(state) ? add_noises(state) : join(state, "union", '+'); }
int subtract(lua_State* state) {
  return has_noise_operand(state) ? subtract_noises(state) : join(state, "difference", '-');
}
int intersect(lua_State* state) { return join(state, "intersection", '&'); }

int to_text(lua_State* state) {
  push_text(state, object_at(state, 1)->type->name);
  return 1;
}

int refuse_change(lua_State* state) {
  fail(state, kind_at(state, 1) + " cannot be changed; make another, or use a method such as :translate");
}

int refuse_call(lua_State* state) {
  fail(state, fmt::format("this calls {} ({}): a comma is missing, or a variable hides the function of that name",
                          kind_at(state, 1), object_at(state, 1)->type->name));
}

}  // namespace

Object* object_at(lua_State* state, int index) { return userdata_at<Object>(state, index); }

int push_object(lua_State* state, TablePtr table) {
  Script::of(state).adopt(push_userdata(state, Object{Operand::of(std::move(table))}));
  return 1;
}

void define_objects(lua_State* state, lua_CFunction index) {
  const luaL_Reg metamethods[] = {{"__add", guarded<add>},
                                  {"__sub", guarded<subtract>},
                                  {"__mul", guarded<multiply_noises>},
                                  {"__div", guarded<divide_noises>},
                                  {"__unm", guarded<negate_noise>},
                                  {"__band", guarded<intersect>},
                                  {"__index", index},
                                  {"__newindex", guarded<refuse_change>},
                                  {"__call", guarded<refuse_call>},
                                  {"__tostring", guarded<to_text>},
                                  {}};
  define_userdata<Object>(state, "shape", metamethods);
}

}  // namespace isomarch::lua
