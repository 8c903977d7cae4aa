// Lua's own order of keys follows addresses and a random seed, and its sort picks pivots by the clock.

#include "scene/read/lua/library.hpp"

#include <list>
#include <numeric>

namespace isomarch::lua {
namespace {

const char traversals_key = 0;

/// Numbers, strings, booleans, and then tables and functions in the order that they were made.
std::tuple<int, long double, std::string_view> rank(lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNUMBER:
      if (lua_isinteger(state, index) != 0) return {0, lua_tointeger(state, index), ""};
      return {0, lua_tonumber(state, index), ""};
    case LUA_TSTRING:
      return {1, 0, text_at(state, index)};
    case LUA_TBOOLEAN:
      return {2, lua_toboolean(state, index), ""};
    default:
      if (!lua_istable(state, index) && (!lua_isfunction(state, index) || lua_iscfunction(state, index) != 0)) {
        fail(state, "keys such as shapes and vectors have no order to be visited in; keep them in a list");
      }
      return {3, Script::birth_order(state, index), ""};
  }
}

/// Pushes a list of the keys of the table at index 1.
void push_sorted_keys(lua_State* state) {
  Script& script = Script::of(state);
  std::vector<std::pair<decltype(rank(state, 0)), lua_Integer>> order;
  lua_newtable(state);
  const int found = lua_gettop(state);
  for (lua_pushnil(state); lua_next(state, 1) != 0;) {
    lua_copy(state, -2, -1);
    order.emplace_back(rank(state, -1), order.size() + 1);
    lua_rawseti(state, found, order.back().second);
    script.need(state, order.capacity() * sizeof(order[0]));
    script.tick(state);
  }
  const auto before = [&](const auto& a, const auto& b) {
    script.tick(state, 1 + std::get<2>(a.first).size() / 64);
    return a.first < b.first;
  };
  if (!std::ranges::is_sorted(order, before)) std::ranges::sort(order, before);
  lua_createtable(state, static_cast<int>(order.size()), 0);
  for (lua_Integer i = 0; const auto& key : order) {
    lua_rawgeti(state, found, key.second);
    lua_rawseti(state, -2, ++i);
  }
  lua_remove(state, found);
}

/// Pushes the first key after `position` in the list `keys` that `table` still holds, and its value; or one nil.
int advance(lua_State* state, int table, int keys, lua_Integer& position) {
  while (lua_rawgeti(state, keys, ++position) != LUA_TNIL) {
    Script::of(state).tick(state);
    lua_pushvalue(state, -1);
    if (lua_rawget(state, table) != LUA_TNIL) return 2;
    lua_pop(state, 2);
  }
  return 1;
}

int pairs_step(lua_State* state) {
  lua_Integer position = lua_tointeger(state, lua_upvalueindex(3));
  const int results = advance(state, lua_upvalueindex(1), lua_upvalueindex(2), position);
  lua_pushinteger(state, position);
  lua_replace(state, lua_upvalueindex(3));
  return results;
}

int pairs(lua_State* state) {
  luaL_checkany(state, 1);
  if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) return call_original(state);
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 1);
  lua_pushvalue(state, 1);
  push_sorted_keys(state);
  lua_pushinteger(state, 0);
  lua_pushcclosure(state, pairs_step, 3);
  lua_insert(state, 1);
  lua_pushnil(state);
  return 3;
}

/// The keys are sorted when a traversal starts, and remembered for its later steps.
int next(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 2);
  lua_rawgetp(state, LUA_REGISTRYINDEX, &traversals_key);
  constexpr int traversals = 3;
  constexpr int keys = 4;
  lua_pushvalue(state, 1);
  if (lua_rawget(state, traversals) == LUA_TNIL || lua_isnil(state, 2)) {
    lua_pop(state, 1);
    push_sorted_keys(state);
    lua_pushvalue(state, 1);
    lua_pushvalue(state, keys);
    lua_rawset(state, traversals);
  }
  lua_Integer passed = 0;
  auto most = lua_isnil(state, 2) ? 0 : static_cast<lua_Integer>(lua_rawlen(state, keys));
  while (passed < most) {
    const lua_Integer middle = std::midpoint(most, passed);
    lua_rawgeti(state, keys, middle);
    (rank(state, -1) <= rank(state, 2) ? passed = middle : most = middle - 1);
    lua_pop(state, 1);
  }
  return advance(state, 1, keys, passed);
}

/// Stable. A linked list's merge sort stays in bounds even if the script's comparison contradicts itself.
int sort(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  if (!lua_isnoneornil(state, 2)) luaL_checktype(state, 2, LUA_TFUNCTION);
  lua_settop(state, 2);
  Script& script = Script::of(state);
  const lua_Integer count = std::clamp<lua_Integer>(luaL_len(state, 1), 0, INT_MAX);
  script.need(state, count * 48);
  // Room in Lua's memory stands for the list's, so that sorts within comparisons add up.
  lua_createtable(state, static_cast<int>(std::min<lua_Integer>(3 * count, INT_MAX)), 0);
  constexpr int items = 3;
  std::list<lua_Integer> order;
  for (lua_Integer i = 1; i <= count; ++i) {
    script.tick(state);
    lua_geti(state, 1, i);
    lua_rawseti(state, items, i);
    order.push_back(i);
  }
  order.sort([&](lua_Integer a, lua_Integer b) {
    lua_settop(state, items);
    lua_pushvalue(state, 2);
    const bool is_text = lua_rawgeti(state, items, a) == LUA_TSTRING;
    script.tick(state, is_text ? 1 + lua_rawlen(state, -1) / 64 : 1);
    lua_rawgeti(state, items, b);
    if (lua_isnil(state, 2)) return lua_compare(state, -2, -1, LUA_OPLT) != 0;
    lua_call(state, 2, 1);
    return lua_toboolean(state, -1) != 0;
  });
  for (lua_Integer i = 0; const lua_Integer from : order) {
    script.tick(state);
    lua_rawgeti(state, items, from);
    lua_seti(state, 1, ++i);
  }
  return 0;
}

}  // namespace

void open_ordering(lua_State* state) {
  lua_newtable(state);
  lua_newtable(state);
  lua_pushliteral(state, "k");
  lua_setfield(state, -2, "__mode");
  lua_setmetatable(state, -2);
  lua_rawsetp(state, LUA_REGISTRYINDEX, &traversals_key);
  lua_register(state, "next", guarded<next>);
  wrap(state, LUA_GNAME, "pairs", guarded<pairs>);
  wrap(state, "table", "sort", guarded<sort>);
}

}  // namespace isomarch::lua
