// The only files that a script can reach: those in the scene's folder or below it, for reading.

#include "scene/csv_reader.hpp"
#include "scene/json_reader.hpp"
#include "scene/lua/convert.hpp"
#include "scene/lua/library.hpp"
#include "scene/text_file.hpp"
#include "scene/validate.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <utility>

namespace isomarch::lua {
namespace {

namespace fs = std::filesystem;

const char modules_key = 0;
/// About how many bytes of values one byte of a data file becomes while it is parsed, at worst.
constexpr size_t growth_when_parsed = 24;

bool leaves_folder(const fs::path& relative) {
  return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

/// The path from the scene's folder to `name`, which is relative to the running file.
fs::path resolve(lua_State* state, std::string_view name) {
  const Script& script = Script::of(state);
  const fs::path caller = fs::path(*script.here(state).file).parent_path();
  const fs::path folder = script.path.parent_path();
  const fs::path from = caller == folder ? "" : folder.empty() ? caller : caller.lexically_relative(folder);
  return (from / name).lexically_normal();
}

void note_use(const Script& script, const fs::path& path) {
  std::vector<fs::path>* used = script.options.files_used;
  if (std::ranges::count(*used, path) == 0) used->push_back(path);
}

struct File {
  std::string path;
  std::string text;
};

File read_inside(lua_State* state, const fs::path& relative, size_t growth) {
  Script& script = Script::of(state);
  const std::string outside = quote(relative.string()) + " is outside the scene's folder";
  if (leaves_folder(relative) || relative.string().find('\0') != std::string::npos) fail(state, outside);
  const fs::path path = script.path.parent_path() / relative;
  note_use(script, path);
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) fail(state, fmt::format("cannot read {}: {}", quote(relative.string()), error.message()));
  if (leaves_folder(real.lexically_relative(fs::canonical(script.path.parent_path() / ".")))) {
    fail(state, outside + ", through a symbolic link");
  }
  if (!fs::is_regular_file(real)) fail(state, fmt::format("cannot read {}: it is no file", quote(relative.string())));
  script.need(state, fs::file_size(real) * growth);
  script.check(state);
  return {path.string(), read_text_file(path)};
}

/// A module is looked for beside the file that asks, and then from the scene's folder, as plain Lua would.
fs::path find_module(lua_State* state) {
  std::string name(text_at(state, 1));
  if (name.ends_with(".lua")) name.resize(name.size() - 4);
  if (name.find('/') == std::string::npos && !name.starts_with('.')) std::ranges::replace(name, '.', '/');
  fs::path beside = resolve(state, name + ".lua");
  fs::path from_top = fs::path(name + ".lua").lexically_normal();
  if (beside == from_top || leaves_folder(beside) || leaves_folder(from_top)) return beside;
  const Script& script = Script::of(state);
  note_use(script, script.path.parent_path() / beside);
  std::error_code missing;
  return fs::exists(script.path.parent_path() / beside, missing) ? beside : from_top;
}

/// Unwinds with errors, unlike a mark in the table of modules.
struct Loading {
  static inline thread_local const Loading* innermost = nullptr;
  const fs::path& name;
  const Loading* outer = std::exchange(innermost, this);
  ~Loading() { innermost = outer; }
};

int require(lua_State* state) {
  const fs::path name = find_module(state);
  lua_rawgetp(state, LUA_REGISTRYINDEX, &modules_key);
  if (lua_getfield(state, -1, name.c_str()) != LUA_TNIL) return 1;
  lua_pop(state, 1);
  const Loading loading{name};
  for (const Loading* other = loading.outer; other != nullptr; other = other->outer) {
    if (other->name == name) fail(state, quote(name.string()) + " requires itself, directly or through another file");
  }
  Script::of(state).load(state, read_inside(state, name, 1).text, name);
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

int read_json(lua_State* state) {
  const File file = read_inside(state, resolve(state, text_at(state, 1)), growth_when_parsed);
  push_value(state, parse_json(file.text, file.path));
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
  int matches = 0;
  for (lua_pushnil(state); lua_next(state, columns) != 0; lua_pop(state, 1)) {
    if (strcasecmp(lua_tostring(state, -2), lua_tostring(state, 2)) != 0) continue;
    ++matches;
    lua_copy(state, -2, 3);
  }
  const std::string_view name = text_at(state, 2);
  if (matches != 1) fail(state, "the CSV file has no column " + quote(name) + nearest_key(state, columns, name));
  lua_rawget(state, 1);
  return 1;
}

int read_csv(lua_State* state) {
  const CsvOptions options = csv_options(state);
  const File file = read_inside(state, resolve(state, text_at(state, 1)), 2);
  lua_newtable(state);
  const int row_metatable = lua_gettop(state);
  lua_newtable(state);
  lua_Integer rows = 0;
  const std::vector<std::string> columns = parse_csv(file.text, file.path, options, [&](const Value& row) {
    push_value(state, row);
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
