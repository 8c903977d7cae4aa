#pragma once

// How the schema's types appear in Lua, for the reader and for the generated reference.

#include "scene/document/schema.hpp"

namespace isomarch::lua {

/// A profile's operator that shares its function with the solid's of the same name.
inline bool is_twin(const Type& type) {
  return type.family == Family::Profile && find_type(Family::Node, type.name) != nullptr;
}

/// Whether `shape:name { ... }` works too.
inline bool is_method(const Type& type) {
  return type.family == Family::Node && (type.find("children") != nullptr || type.find("profile") != nullptr);
}

}  // namespace isomarch::lua
