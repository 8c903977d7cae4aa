#pragma once

// The files that are generated from the schema. tests/scene/reference_test.cpp keeps them current.

#include "scene/document/schema.hpp"

#include <filesystem>
#include <span>

namespace isomarch::reference {

/// docs/reference.md. A node whose picture lies in `docs`/images/nodes is shown with it.
std::string manual_page(const std::filesystem::path& docs);

/// assets/editor/isomarch.schema.json
std::string json_schema();

/// assets/editor/isomarch.lua, for the Lua language server.
std::string lua_definitions();

/// The keys of `type` that the rest of its family lacks, and those that it shares.
inline auto own_keys(const Type& type) { return std::span(type.keys).first(type.keys.size() - type.common_keys); }
inline auto common_keys(const Type& type) { return std::span(type.keys).last(type.common_keys); }

inline std::vector<const Type*> types_of(Family family) {
  std::vector<const Type*> types;
  for (const Type& type : schema()) {
    if (type.family == family) types.push_back(&type);
  }
  return types;
}

/// Whether `type` is the first of its family.
inline bool starts_family(const Type& type) { return &type == types_of(type.family).front(); }

}  // namespace isomarch::reference
