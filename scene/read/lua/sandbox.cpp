// Lua's standard library, less whatever reaches outside the script, escapes the time limit or differs between runs.
// The time limit is a hook, which Lua does not call inside native code, finalizers or another hook.

#include "scene/document/printable.hpp"
#include "scene/read/lua/library.hpp"

#include <fmt/core.h>

#include <array>

namespace isomarch::lua {
namespace {

constexpr std::array withheld{"io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage", "warn"};

std::vector<std::string_view> locals_of_caller(lua_State* state) {
  std::vector<std::string_view> names;
  lua_Debug frame;
  if (lua_getstack(state, 1, &frame) == 0) return names;
  for (int i = 1; const char* name = lua_getlocal(state, &frame, i); ++i) {
    lua_pop(state, 1);
    if (name[0] != '(') names.emplace_back(name);
  }
  return names;
}

int missing_global(lua_State* state) {
  const std::string_view name = text_at(state, 2);
  if (name == "time") {
    Script& script = Script::of(state);
    script.source.uses_time = true;
    lua_pushnumber(state, script.options.time);
    return 1;
  }
  if (std::ranges::count(withheld, name) > 0) {
    fail(state, quote(name) + " is not available: a scene cannot reach files, programs or the interpreter");
  }
  for (const char* library : {"math", "table", "noise"}) {
    lua_pushstring(state, library);
    if (lua_rawget(state, 1) != LUA_TTABLE) continue;
    lua_pushvalue(state, 2);
    if (lua_rawget(state, -2) == LUA_TNIL) continue;
    fail(state, fmt::format("undefined variable {}; did you mean \"{}.{}\"?", quote(name), library, name));
  }
  std::vector<std::string_view> names = locals_of_caller(state);
  names.emplace_back("time");
  fail(state, fmt::format("undefined variable {}{}", quote(name), nearest_key(state, 1, name, names)));
}

/// Replaces a value that Lua would print as an address with the name of its type.
void hide_address(lua_State* state, int index) {
  if (lua_type(state, index) < LUA_TTABLE) return;
  if (luaL_getmetafield(state, index, "__tostring") != LUA_TNIL) return lua_pop(state, 1);
  lua_pushstring(state, luaL_typename(state, index));
  lua_replace(state, index);
}

int to_text(lua_State* state) {
  hide_address(state, 1);
  return call_original(state);
}

int format(lua_State* state) {
  const std::string_view pattern = text_at(state, 1);
  for (size_t at = pattern.find('%'); at < pattern.size(); at = pattern.find('%', at + 1)) {
    at = pattern.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == std::string_view::npos) break;
    if (pattern[at] == 'p') fail(state, "%p is not available: addresses change from run to run");
  }
  for (int i = 2; i <= lua_gettop(state); ++i) hide_address(state, i);
  return call_original(state);
}

int print(lua_State* state) {
  size_t& printed = Script::of(state).printed_bytes;
  if (printed > limits::printed_bytes) return 0;
  std::string line;
  for (int i = 1; i <= lua_gettop(state) && line.size() <= limits::printed_bytes; ++i) {
    hide_address(state, i);
    luaL_tolstring(state, i, nullptr);
    line += (i > 1 ? "\t" : "") + printable(start_of(text_at(state, -1), limits::printed_bytes));
    lua_pop(state, 1);
  }
  printed += line.size() + 1;
  fmt::print(stderr, "{}\n{}", line,
             printed > limits::printed_bytes ? "(the script's further output is left out)\n" : "");
  return 0;
}

int set_metatable(lua_State* state) {
  if (lua_istable(state, 2)) {
    lua_pushliteral(state, "__gc");
    if (lua_rawget(state, 2) != LUA_TNIL) fail(state, "__gc is not available: a finalizer could not be stopped");
    lua_pop(state, 1);
  }
  return call_original(state);
}

/// Pushes the first upvalue below the arguments, to be called with them.
void insert_wrapped(lua_State* state) {
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
}

/// Lua would seed from the clock when given nothing. The original has an upvalue, so it is called through Lua.
int seed_random(lua_State* state) {
  if (lua_isnone(state, 1)) lua_pushinteger(state, 0);
  insert_wrapped(state);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  return lua_gettop(state);
}

/// Replaces the function at `index` with `wrapper`, whose upvalue it becomes.
void enclose(lua_State* state, int index, lua_CFunction wrapper) {
  luaL_checktype(state, index, LUA_TFUNCTION);
  lua_pushvalue(state, index);
  lua_pushcclosure(state, wrapper, 1);
  lua_replace(state, index);
}

/// The handler of an error that the hook raised would run inside the hook.
int protected_call(lua_State* state) {
  enclose(state, 2, [](lua_State* failed) {
    if (Script::of(failed).budget.exhausted()) return 1;
    insert_wrapped(failed);
    lua_call(failed, lua_gettop(failed) - 1, 1);
    return 1;
  });
  return call_original(state);
}

/// A coroutine that the hook killed would close its variables with hooks still off; a protected call turns them on.
int new_coroutine(lua_State* state) {
  enclose(state, 1, [](lua_State* thread) {
    const lua_KFunction finish = [](lua_State* done, int status, lua_KContext) {
      return status == LUA_OK || status == LUA_YIELD ? lua_gettop(done) : lua_error(done);
    };
    Script::of(thread).check(thread);  // Each new coroutine counts its instructions from zero.
    insert_wrapped(thread);
    return finish(thread, lua_pcallk(thread, lua_gettop(thread) - 1, LUA_MULTRET, 0, 0, finish), 0);
  });
  return call_original(state);
}

int repeat(lua_State* state) {
  const size_t each = text_at(state, 1).size() + (lua_isnoneornil(state, 3) ? 0 : text_at(state, 3).size());
  const lua_Integer times = std::clamp<lua_Integer>(luaL_checkinteger(state, 2), 0, 2 * limits::string_bytes);
  if (each == 0) return lua_pushliteral(state, ""), 1;
  Script& script = Script::of(state);
  if (times > 1 && !script.budget.admits_string(each * (times - 1))) script.check(state);
  return call_original(state);
}

}  // namespace

void open_sandbox(lua_State* state) {
  const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},  {"coroutine", luaopen_coroutine}, {"table", luaopen_table},
                                {"string", luaopen_string}, {"utf8", luaopen_utf8},           {"math", luaopen_math}};
  for (const auto& [name, open] : libraries) luaL_requiref(state, name, open, 1);
  for (const char* name : withheld) {
    lua_pushnil(state);
    lua_setglobal(state, name);
  }
  lua_getglobal(state, "string");
  lua_pushnil(state);
  lua_setfield(state, -2, "dump");

  lua_register(state, "print", guarded<print>);
  wrap(state, LUA_GNAME, "tostring", to_text);
  wrap(state, LUA_GNAME, "setmetatable", guarded<set_metatable>);
  wrap(state, LUA_GNAME, "xpcall", protected_call);
  wrap(state, "coroutine", "create", new_coroutine);
  wrap(state, "coroutine", "wrap", new_coroutine);
  wrap(state, "string", "format", guarded<format>);
  wrap(state, "string", "rep", repeat);

  lua_getglobal(state, "math");
  lua_getfield(state, -1, "randomseed");
  lua_pushinteger(state, 0);
  lua_call(state, 1, 0);
  wrap(state, "math", "randomseed", seed_random);

  lua_pushglobaltable(state);
  const luaL_Reg strict[] = {{"__index", guarded<missing_global>}, {}};
  luaL_newlib(state, strict);
  lua_setmetatable(state, -2);
  lua_settop(state, 0);
}

}  // namespace isomarch::lua
