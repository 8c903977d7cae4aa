#pragma once

// Nodes, profiles, noises, lights and patterns as a script holds them: opaque and immutable.

#include "scene/document/schema.hpp"
#include "scene/read/lua/script.hpp"

namespace isomarch::lua {

/// A validated table; or the result of `+`, `-` or `&`, which only points at its operands until `table_of` needs
/// it. That keeps a long run of one operator linear, and makes it one flat node.
struct Object {
  const Type* type = nullptr;
  TablePtr table{};
  double leaves = 0;
  // Where there is no table yet. Lua keeps the operands alive, as this object's user values.
  Object* left = nullptr;
  Object* right = nullptr;
  Place place{};
};

/// Null if the value at `index` is something else.
Object* object_at(lua_State* state, int index);
const TablePtr& table_of(lua_State* state, Object& object);
void push_object(lua_State* state, TablePtr table);

/// A validated table of `type`.
TablePtr make_table(lua_State* state, const Type& type, std::vector<Member> members, const Place& place);

/// Defines the operators. `index` looks up methods.
void define_objects(lua_State* state, lua_CFunction index);

}  // namespace isomarch::lua
