#pragma once

// The keys that every type with a shader has, and the function that they make.

#include "scene/assets/resolver.hpp"
#include "scene/document/schema.hpp"
#include "scene/function/trial.hpp"

#include <functional>

namespace isomarch {

/// `code`, `file`, `entry` and `values`, and then `more`.
std::vector<Key> shader_keys(const char* default_entry, std::vector<Key> more = {});
Complaint check_shader(const Table& table);

/// What a shader may read beside its `values`.
struct Moment {
  double time = 0;
  double frames_a_second = 0;
  /// Is asked only by a shader that reads it; null means 1.
  std::function<double()> zoom;
};

struct LoadedShader {
  BoundFunction bound;
  Place place;  // Of its entry.
  bool reads_time = false;
};

/// Compiles the shader of a validated table, and gives its uniforms their values. Throws a SceneError.
LoadedShader load_shader(const Table& table, Resolver& resolver, const Moment& moment);

}  // namespace isomarch
