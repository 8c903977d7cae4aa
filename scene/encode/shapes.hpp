#pragma once

// The host's side of the files in kernels/shapes.

#include "scene/document/axes.hpp"
#include "scene/document/schema.hpp"
#include "scene/math/transform.hpp"

namespace isomarch {

/// What a shape's `pack` function fills in. The shape is a *core* grown by `rounding`; lengths are in its own frame.
struct Packer {
  DoubleRows& rows;
  /// The device evaluates the shape at this size, so that a uniform scale costs nothing there.
  double scale = 1;
  /// Where the shape lies within its node, and how it is turned.
  Vec3 origin{0};
  Mat3 turn{1};
  /// Before it is turned and moved. Where the core's value is r or less, a point is at most r outside this box.
  Box core{};
  double rounding = 0;
  /// It looks the same from every side, so rotations are dropped.
  bool isotropic = false;
  /// For the profile of a `revolve`: its frame there.
  const Transform* to_axis = nullptr;
  /// The document's.
  Vec3 up{0, 1, 0};

  /// Whether a profile's edge lies on the axis that it is turned about, where it is no surface of the solid.
  bool on_axis(const Vec3& a, const Vec3& b) const;
  /// Lays the shape along the node's `axis`, or between its `from` and `to`, and returns its height.
  double lay_out(const Table& node);

  void numbers(double x, double y = 0, double z = 0, double w = 0) { rows.emplace_back(x, y, z, w); }
  void lengths(double x, double y = 0, double z = 0, double w = 0) {
    numbers(x * scale, y * scale, z * scale, w * scale);
  }
};

/// For a shape whose `from` and `to` may stand for its `height` and `axis`.
Complaint check_ends(const Table& node);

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
std::vector<Type> shape_types(Family family);

}  // namespace isomarch
