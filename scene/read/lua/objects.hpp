#pragma once

// Nodes, profiles, noises, lights and patterns as a script holds them: opaque and immutable.

#include "scene/document/builder.hpp"
#include "scene/read/lua/script.hpp"

namespace isomarch::lua {

/// Lua keeps the operands of a join alive, as its user values.
struct Object : Operand {};

/// Builds within the script's budget, and blames the line that is running.
class ScriptBuilder final : public Builder {
 public:
  explicit ScriptBuilder(lua_State* state) : state_(state) {}

 private:
  Place here() const override { return Script::of(state_).here(state_); }
  TablePtr allocate(std::vector<Member> members, const Place& place) override {
    return Script::of(state_).keep(state_, std::move(members), place);
  }

  lua_State* state_;
};

/// Null if the value at `index` is something else.
Object* object_at(lua_State* state, int index);
/// Returns 1, for a function that gives it as its result.
int push_object(lua_State* state, TablePtr table);

/// Defines the operators. `index` looks up methods.
void define_objects(lua_State* state, lua_CFunction index);

}  // namespace isomarch::lua
