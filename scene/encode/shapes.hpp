#pragma once

// The host's side of the files in kernels/shapes.

#include "scene/encode/packer.hpp"

namespace isomarch {

struct Shape {
  std::string_view name;
  unsigned kind;  // In tape words.
  int field;      // FIELD_*
  void (*pack)(const Table& node, Packer& pack);
  /// The device's function, compiled for the host.
  glm::vec4 (*probe)(const glm::vec4* rows, glm::vec3 p);

  unsigned kind_in_doubles() const;
};

const std::vector<Shape>& shapes();
/// Without their `encode`.
std::vector<Type> shape_types();

}  // namespace isomarch
