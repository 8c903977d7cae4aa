// The table functions that loop. Lua's own cannot be stopped, and walk any range, however little the table holds.

#include "scene/read/lua/library.hpp"

namespace isomarch::lua {
namespace {

lua_Integer length_of_first(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  const lua_Integer length = luaL_len(state, 1);
  luaL_argcheck(state, length >= 0 && length < LUA_MAXINTEGER, 1, "length out of range");
  return length;
}

/// Copies `count` items of the first argument to the table at `target`. The ranges may overlap.
void copy(lua_State* state, lua_Integer from, lua_Integer count, int target, lua_Integer to) {
  const bool backwards = to > from && lua_rawequal(state, 1, target) != 0;
  for (lua_Integer step = 0; step < count; ++step) {
    const lua_Integer i = backwards ? count - 1 - step : step;
    Script::of(state).tick(state);
    lua_geti(state, 1, from + i);
    lua_seti(state, target, to + i);
  }
}

int insert(lua_State* state) {
  const lua_Integer end = length_of_first(state) + 1;
  if (lua_gettop(state) != 2 && lua_gettop(state) != 3)
    return luaL_error(state, "wrong number of arguments to 'insert'");
  const lua_Integer at = lua_gettop(state) == 3 ? luaL_checkinteger(state, 2) : end;
  luaL_argcheck(state, at >= 1 && at <= end, 2, "position out of bounds");
  if (at < end) copy(state, at, end - at, 1, at + 1);
  lua_seti(state, 1, at);
  return 0;
}

int remove(lua_State* state) {
  const lua_Integer length = length_of_first(state);
  const lua_Integer at = luaL_optinteger(state, 2, length);
  luaL_argcheck(state, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
  lua_geti(state, 1, at);
  if (at < length) copy(state, at + 1, length - at, 1, at);
  lua_pushnil(state);
  lua_seti(state, 1, std::max(at, length));
  return 1;
}

int move(lua_State* state) {
  const lua_Integer first = luaL_checkinteger(state, 2);
  const lua_Integer last = luaL_checkinteger(state, 3);
  const lua_Integer to = luaL_checkinteger(state, 4);
  const int target = lua_isnoneornil(state, 5) ? 1 : 5;
  luaL_checktype(state, target, LUA_TTABLE);
  if (last >= first) {
    luaL_argcheck(state, first > 0 || last < LUA_MAXINTEGER + first, 3, "too many elements to move");
    luaL_argcheck(state, to <= LUA_MAXINTEGER - (last - first), 4, "destination wrap around");
    copy(state, first, last - first + 1, target, to);
  }
  lua_pushvalue(state, target);
  return 1;
}

int concatenate(lua_State* state) {
  Script& script = Script::of(state);
  const std::string_view separator = lua_isnoneornil(state, 2) ? "" : text_at(state, 2);
  const lua_Integer last = luaL_optinteger(state, 4, length_of_first(state));
  std::string joined;
  for (lua_Integer i = luaL_optinteger(state, 3, 1); i <= last; ++i) {
    lua_geti(state, 1, i);
    if (lua_isstring(state, -1) == 0) return luaL_error(state, "invalid value (at index %I) in table for 'concat'", i);
    joined += text_at(state, -1);
    lua_pop(state, 1);
    if (i == last) break;
    joined += separator;
    if (!script.budget.admits_string(joined.size())) script.check(state);
    script.tick(state);
  }
  push_text(state, joined);
  return 1;
}

}  // namespace

void open_tables(lua_State* state) {
  const luaL_Reg functions[] = {
      {"insert", insert}, {"remove", remove}, {"move", move}, {"concat", guarded<concatenate>}, {}};
  lua_getglobal(state, "table");
  luaL_setfuncs(state, functions, 0);
  lua_pop(state, 1);
}

}  // namespace isomarch::lua
