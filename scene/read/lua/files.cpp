// The only files that a script can reach: those that the resolver allows, for reading.

#include "scene/assets/resolver.hpp"
#include "scene/document/text.hpp"
#include "scene/document/validate.hpp"
#include "scene/read/csv_reader.hpp"
#include "scene/read/json_reader.hpp"
#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/library.hpp"

#include <fmt/core.h>

#include <utility>

namespace isomarch::lua {
namespace {

namespace fs = std::filesystem;

const char modules_key = 0;
/// About how many bytes of values one byte of a data file becomes while it is parsed, at worst.
constexpr size_t growth_when_parsed = 24;

Resolver& resolver_of(lua_State* state) { return *Script::of(state).options.resolver; }

/// The file that the first argument names.
SceneInput find_data(lua_State* state) {
  return resolver_of(state).resolve(text_at(state, 1), Script::of(state).here(state));
}

/// A module is looked for beside the file that asks, and then from the scene's folder, as plain Lua would.
SceneInput find_module(lua_State* state) {
  std::string name(text_at(state, 1));
  if (name.ends_with(".lua")) name.resize(name.size() - 4);
  if (name.find('/') == std::string::npos && !name.starts_with('.')) std::ranges::replace(name, '.', '/');
  return resolver_of(state).search(name + ".lua", Script::of(state).here(state));
}

std::shared_ptr<const std::string> read_text(lua_State* state, const SceneInput& file, size_t growth) {
  if (!file.stamp.exists()) fail(state, "cannot read " + quote(file.name.string()) + ": No such file or directory");
  Script& script = Script::of(state);
  script.need(state, file.stamp.size * growth);
  script.check(state);
  return resolver_of(state).load_text(file);
}

/// Unwinds with errors, unlike a mark in the table of modules.
struct Loading {
  static inline thread_local const Loading* innermost = nullptr;
  const fs::path& name;
  const Loading* outer = std::exchange(innermost, this);
  ~Loading() { innermost = outer; }
};

int require(lua_State* state) {
  const SceneInput file = find_module(state);
  const fs::path& name = file.name;
  lua_rawgetp(state, LUA_REGISTRYINDEX, &modules_key);
  if (lua_getfield(state, -1, name.c_str()) != LUA_TNIL) return 1;
  lua_pop(state, 1);
  const Loading loading{name};
  for (const Loading* other = loading.outer; other != nullptr; other = other->outer) {
    if (other->name == name) fail(state, quote(name.string()) + " requires itself, directly or through another file");
  }
  Script::of(state).load(state, *read_text(state, file, 1), name);
  lua_pushvalue(state, 1);
  lua_call(state, 1, 1);
  if (lua_isnil(state, -1)) {
    lua_pop(state, 1);
    lua_pushboolean(state, 1);
  }
  lua_pushvalue(state, -1);
  lua_setfield(state, -3, name.c_str());
  return 1;
}

/// To Lua, the tables of a JSON file are made by the line that reads it. Their paths still lead from that file.
void credit_paths(Resolver& resolver, const Value& value, const Place& reader, const SceneInput& file) {
  if (value.is_table()) {
    for (const auto& [key, member] : value.table().members) {
      if (member.is_text() && (key == "image" || key == "file")) resolver.credit(member.text(), reader, file);
      credit_paths(resolver, member, reader, file);
    }
  } else if (value.is_list() && !value.is_triple()) {
    for (const Value& item : value.items()) credit_paths(resolver, item, reader, file);
  }
}

int read_json(lua_State* state) {
  const SceneInput file = find_data(state);
  const Value data = parse_json(*read_text(state, file, growth_when_parsed), file.path.string());
  push_value(state, data);
  credit_paths(resolver_of(state), data, Script::of(state).here(state), file);
  return 1;
}

CsvOptions csv_options(lua_State* state) {
  CsvOptions options;
  if (lua_isnoneornil(state, 2)) return options;
  luaL_checktype(state, 2, LUA_TTABLE);
  const Place place = Script::of(state).here(state);
  for (auto& [key, value] : to_arguments(state, 2, place).named) {
    if (key == "header") {
      validate(value, form::boolean(), place, key);
      options.header = value.boolean();
    } else if (key == "separator") {
      validate(value, form::text({",", ";", "\t", "|"}), place, key);
      options.separator = value.text()[0];
    } else if (key == "decimal") {
      validate(value, form::text({".", ","}), place, key);
      options.decimal = value.text()[0];
    } else {
      fail(state, "unknown key " + quote(key) + " in read_csv" + suggestion(key, {"header", "separator", "decimal"}));
    }
  }
  return options;
}

/// A row holds no empty cells, so a miss is an empty cell, another letter case or a wrong name. Were the last nil,
/// `radius = row.radus` would silently give the default. The upvalue has the names of the columns as its keys.
int missing_cell(lua_State* state) {
  if (lua_type(state, 2) != LUA_TSTRING) fail(state, "this file has a header, so its cells go by name: row.x");
  constexpr int columns = lua_upvalueindex(1);
  lua_pushvalue(state, 2);
  if (lua_rawget(state, columns) != LUA_TNIL) return 0;
  const std::string_view name = text_at(state, 2);
  int matches = 0;
  for (lua_pushnil(state); lua_next(state, columns) != 0; lua_pop(state, 1)) {
    const std::string_view column = text_at(state, -2);
    if (column.size() != name.size() || lower_case(std::string(column)) != lower_case(std::string(name))) continue;
    ++matches;
    lua_copy(state, -2, 3);
  }
  if (matches != 1) fail(state, "the CSV file has no column " + quote(name) + nearest_key(state, columns, name));
  lua_rawget(state, 1);
  return 1;
}

int read_csv(lua_State* state) {
  const CsvOptions options = csv_options(state);
  const SceneInput file = find_data(state);
  const auto text = read_text(state, file, 2);
  lua_newtable(state);
  const int row_metatable = lua_gettop(state);
  lua_newtable(state);
  lua_Integer rows = 0;
  const auto columns = parse_csv(*text, file.path.string(), options, [&](const Value& row, const Place& place) {
    Script::of(state).csv_rows.push(state, row, place);
    lua_pushvalue(state, row_metatable);
    lua_setmetatable(state, -2);
    lua_rawseti(state, -2, ++rows);
  });
  if (columns.empty()) return 1;
  lua_newtable(state);
  for (const std::string& name : columns) {
    lua_pushboolean(state, 1);
    lua_setfield(state, -2, name.c_str());
  }
  lua_pushcclosure(state, guarded<missing_cell>, 1);
  lua_setfield(state, row_metatable, "__index");
  return 1;
}

}  // namespace

void open_files(lua_State* state) {
  lua_newtable(state);
  lua_rawsetp(state, LUA_REGISTRYINDEX, &modules_key);
  lua_register(state, "require", guarded<require>);
  lua_register(state, "read_json", guarded<read_json>);
  lua_register(state, "read_csv", guarded<read_csv>);
}

}  // namespace isomarch::lua
