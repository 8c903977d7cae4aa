#pragma once

// `+ - * /` on noises, with each other and with numbers. Each is a metamethod, whose operands are on the stack.

#include "scene/read/lua/script.hpp"

namespace isomarch::lua {

bool has_noise_operand(lua_State* state);

int add_noises(lua_State* state);
int subtract_noises(lua_State* state);
int multiply_noises(lua_State* state);
int divide_noises(lua_State* state);
int negate_noise(lua_State* state);

}  // namespace isomarch::lua
