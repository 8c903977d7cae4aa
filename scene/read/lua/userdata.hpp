#pragma once

// C++ values inside Lua. Each C++ type has one metatable, which scripts can neither see nor change.

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <new>
#include <utility>

namespace isomarch::lua {

/// Its address is the type's key in Lua's registry.
template <typename T>
inline const char userdata_key = 0;

template <typename T>
void define_userdata(lua_State* state, const char* name, const luaL_Reg* metamethods) {
  lua_newtable(state);
  luaL_setfuncs(state, metamethods, 0);
  for (const char* field : {"__name", "__metatable"}) {
    lua_pushstring(state, name);
    lua_setfield(state, -2, field);
  }
  lua_rawsetp(state, LUA_REGISTRYINDEX, &userdata_key<T>);
}

template <typename T>
T* push_userdata(lua_State* state, T value, int user_values = 0) {
  T* held = new (lua_newuserdatauv(state, sizeof(T), user_values)) T(std::move(value));
  lua_rawgetp(state, LUA_REGISTRYINDEX, &userdata_key<T>);
  lua_setmetatable(state, -2);
  return held;
}

/// Null if the value at `index` is something else.
template <typename T>
T* userdata_at(lua_State* state, int index) {
  void* block = lua_touserdata(state, index);
  if (block == nullptr || lua_getmetatable(state, index) == 0) return nullptr;
  lua_rawgetp(state, LUA_REGISTRYINDEX, &userdata_key<T>);
  const bool matches = lua_rawequal(state, -1, -2) != 0;
  lua_pop(state, 2);
  return matches ? static_cast<T*>(block) : nullptr;
}

}  // namespace isomarch::lua
