#pragma once

#include "scene/document/axes.hpp"
#include "scene/math/transform.hpp"

#include <functional>
#include <map>

namespace isomarch {

/// The rows of a shape that grow with its input, such as a polygon's corners. All its copies share them, at any scale.
struct Bulk {
  DoubleRows rows;
  Box core;  // As the `Packer`'s.
  /// Where the records hold them; 0 until a copy needs them there.
  unsigned row_in_floats = 0;
  unsigned row_in_doubles = 0;
};

/// By the list that they are made from, and the axis that it is turned about.
using Bulks = std::map<std::pair<const List*, std::array<double, 3>>, Bulk>;

/// What a shape's `pack` function fills in. The shape is a *core* grown by `rounding`; lengths are its node's own.
struct Packer {
  DoubleRows& rows;
  Bulks& bulks;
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
  /// A fractal whose value is a true depth within it. The others may have sheets, with no inside at all.
  bool has_depth = false;
  /// For the profile of a `revolve`: its transform there.
  const Transform* to_axis = nullptr;
  /// The document's.
  Vec3 up{0, 1, 0};
  Bulk* bulk = nullptr;
  /// For a fractal: the iterations that the view adds, given those that each threefold zoom adds.
  std::function<int(double)> extra_iterations{};

  /// Whether a profile's edge lies on the axis that it is turned about, where it is no surface of the solid.
  bool on_axis(const Vec3& a, const Vec3& b) const;
  /// Lays the shape along the node's `axis`, or between its `from` and `to`, and returns its height.
  double lay_out(const Table& node);
  /// The node's `iterations`, or else `usual` and what the view adds. The core must be set.
  int iterations(const Table& node, int usual, double per_threefold_zoom) const;

  void numbers(double x, double y = 0, double z = 0, double w = 0) { rows.emplace_back(x, y, z, w); }
  void lengths(double x, double y = 0, double z = 0, double w = 0) {
    numbers(x * scale, y * scale, z * scale, w * scale);
  }
  /// Sets the core and the first row, from which the device's `bulk_of` finds the shared rows. `fill` makes them if no
  /// copy has yet.
  void share(const List& source, const std::function<void(Bulk&)>& fill);
  /// Says that the shared rows lie this many after the first, or before it.
  void link_bulk(long offset);

  /// All that the shape's `probe` needs on the host.
  Rows rows_with_bulk() const;
};

/// How many iterations keep up with a threefold zoom, where each makes the detail finer by about `stretch`.
double iterations_to_triple(double stretch);

/// For a shape whose `from` and `to` may stand for its `height` and `axis`.
Complaint check_ends(const Table& node);

}  // namespace isomarch
