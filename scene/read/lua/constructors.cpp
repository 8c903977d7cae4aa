// A function for each type in the schema. One that acts on children or on a profile is a method too.

#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/library.hpp"
#include "scene/read/lua/methods.hpp"
#include "scene/read/lua/naming.hpp"
#include "scene/read/lua/objects.hpp"

#include <fmt/core.h>

namespace isomarch::lua {
namespace {

const char methods_key = 0;

/// Takes the keys from the table at `index`, if there is one. `subject` becomes the first child.
int build(lua_State* state, const Type& named, int index, const TablePtr& subject) {
  if (lua_gettop(state) > index || (!lua_isnone(state, index) && !lua_istable(state, index))) {
    fail(state, fmt::format("{0} takes one table, in braces: {0} {{ {1} }}", named.name,
                            named.keys[0].name == "children" ? "..." : fmt::format("{} = ...", named.keys[0].name)));
  }
  const Place place = Script::of(state).here(state);
  auto [members, listed] = lua_isnone(state, index) ? Arguments{} : to_arguments(state, index, place);
  if (subject) listed.insert(listed.begin(), subject);
  if (!listed.empty() && named.find("children") == nullptr && named.find("profile") == nullptr) {
    fail(state, fmt::format("{0} takes no list; name each value: {0} {{ {1} = ... }}", named.name, named.keys[0].name));
  }
  return push_object(state, ScriptBuilder(state).make(named, std::move(members), std::move(listed), place));
}

const Type& bound_type(lua_State* state) { return schema()[lua_tointeger(state, lua_upvalueindex(1))]; }

int construct(lua_State* state) { return build(state, bound_type(state), 1, nullptr); }

int apply(lua_State* state) {
  const Type& type = bound_type(state);
  return build(state, type, 2, self(state, type.name));
}

int find_method(lua_State* state) {
  lua_rawgetp(state, LUA_REGISTRYINDEX, &methods_key);
  lua_pushvalue(state, 2);
  if (lua_rawget(state, -2) != LUA_TNIL) return 1;
  if (lua_type(state, 2) != LUA_TSTRING) fail(state, kind_at(state, 1) + " is no list");
  const std::string_view name = text_at(state, 2);
  if (object_at(state, 1)->type->find(name) != nullptr) {
    fail(state, fmt::format("{} cannot be read back from {}; keep it in a variable", quote(name), kind_at(state, 1)));
  }
  fail(state, fmt::format("unknown method {}{}", quote(name), nearest_key(state, -2, name)));
}

int unknown_noise(lua_State* state) {
  const std::string_view name = text_at(state, 2);
  fail(state, fmt::format("unknown noise {}{}", quote(name), nearest_key(state, 1, name)));
}

}  // namespace

void open_constructors(lua_State* state) {
  define_objects(state, guarded<find_method>);
  lua_pushglobaltable(state);
  const int globals = lua_gettop(state);
  lua_newtable(state);
  const int noises = lua_gettop(state);
  const luaL_Reg placing[] = {{"translate", guarded<translate>},
                              {"rotate", guarded<rotate>},
                              {"scale", guarded<scale>},
                              {"material", guarded<material>},
                              {}};
  luaL_newlib(state, placing);
  const int methods = lua_gettop(state);

  for (const Type& type : schema()) {
    const auto define = [&](int table, lua_CFunction function) {
      push_text(state, type.name);
      lua_pushinteger(state, &type - schema().data());
      lua_pushcclosure(state, function, 1);
      lua_rawset(state, table);
    };
    if (!has_type_key(type.family) || is_twin(type)) continue;
    define(type.family == Family::Noise ? noises : globals, guarded<construct>);
    if (is_method(type)) define(methods, guarded<apply>);
  }

  lua_rawsetp(state, LUA_REGISTRYINDEX, &methods_key);
  const luaL_Reg strict[] = {{"__index", guarded<unknown_noise>}, {}};
  luaL_newlib(state, strict);
  lua_setmetatable(state, noises);
  lua_setglobal(state, "noise");
  lua_pop(state, 1);
}

}  // namespace isomarch::lua
