#pragma once

// Between Lua's values and a scene's. Tables are read raw, so no script code runs meanwhile.

#include "scene/read/lua/script.hpp"

namespace isomarch::lua {

/// A copy of the value at `index`, not yet validated. Errors give `place` where a table's own is unknown.
Value to_value(lua_State* state, int index, const Place& place);

/// Likewise for what a script returns, where a list of nodes stands for `objects`.
Value to_document(lua_State* state, int index, const Place& place);

/// A constructor's table.
struct Arguments {
  std::vector<Member> named;
  /// The list part, flattened, without `nil` and `false`.
  List listed;
};
Arguments to_arguments(lua_State* state, int index, const Place& place);

/// Pushes plain tables. Whole numbers become integers, so that they print and index as such.
void push_value(lua_State* state, const Value& value);

/// For errors: "a string", "nil", "a node".
std::string kind_at(lua_State* state, int index);

}  // namespace isomarch::lua
