#pragma once

// What a script finds among its globals. Each part has a file of its name.

#include "scene/read/lua/script.hpp"

namespace isomarch::lua {

/// The safe part of Lua's standard library. It comes first, since others change it.
void open_sandbox(lua_State* state);
/// `pairs`, `next` and `table.sort`, which give the same order on every run.
void open_ordering(lua_State* state);
/// Puts the table functions under the time limit.
void open_tables(lua_State* state);
/// Puts the string functions that match patterns under the time limit.
void open_patterns(lua_State* state);
/// A function for each type in the schema, and the methods and operators of what they make.
void open_constructors(lua_State* state);
/// `vec3`, `mix`, `smoothstep` and `spline`.
void open_vectors(lua_State* state);
/// `param`.
void open_parameters(lua_State* state);
/// `require`, `read_csv` and `read_json`.
void open_files(lua_State* state);

}  // namespace isomarch::lua
