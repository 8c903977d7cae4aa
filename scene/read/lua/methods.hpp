#pragma once

// The methods that return a changed copy of a shape.

#include "scene/read/lua/script.hpp"

namespace isomarch::lua {

int translate(lua_State* state);
int rotate(lua_State* state);
int scale(lua_State* state);
int material(lua_State* state);

/// The node or profile before the colon.
TablePtr self(lua_State* state, std::string_view method);

}  // namespace isomarch::lua
