#pragma once

#include "scene/math/space.hpp"
#include "scene/read/lua/userdata.hpp"

#include <optional>

namespace isomarch::lua {

/// The `vec3` at `index`, or null.
inline const Vec3* vector_at(lua_State* state, int index) { return userdata_at<Vec3>(state, index); }

/// The arguments from `first` on, if they are three numbers, a `vec3` or a list of three numbers.
std::optional<Vec3> vector_arguments(lua_State* state, int first);

}  // namespace isomarch::lua
