#pragma once

// Asks the field about points, as meshing, measuring and volumes do.

#include "app/field/cells.hpp"

#include <span>

namespace isomarch {

/// Beyond the band there is only the value; the rest is zero.
struct PointSample {
  /// Negative inside. It is exact within the band and ±band beyond it, and so continuous.
  float value = 0;
  /// Of the value, so not always of length 1. A fractal gives its direction only.
  glm::vec3 gradient{0};
  glm::vec3 color{0};
  /// The shape that weighs most, which on a cut face is the part's. It lives as long as the PointQuery.
  const Origin* origin = nullptr;

  bool inside() const { return value < 0; }
};

/// Encodes a document so that its values are right up to `band` from zero, and most precise within `region`: by default
/// its bounded objects, wherever its camera looks. The wider the band, the less can be pruned.
Geometry encode_for_points(const Table& document, const DeviceInfo& device, double band, Box region = {},
                           const Inputs& inputs = {});

class PointQuery {
 public:
  /// The geometry must have been encoded with a band, and its document must outlive this.
  PointQuery(Device device, Programs& programs, Geometry geometry, CellOptions options = {});

  /// The points are in the scene's frame, and are rounded to floats relative to the geometry's anchor.
  /// Throws if one is not finite.
  std::vector<PointSample> sample(std::span<const Vec3> points);

  const Geometry& geometry() const { return geometry_; }
  float band() const { return static_cast<float>(geometry_.viewpoint.band); }

 private:
  /// Appends the samples of one launch, and returns the time that it took on the device's clock, in milliseconds.
  double sample_batch(std::span<const Vec3> points, std::vector<PointSample>& samples);

  Device device_;
  Geometry geometry_;
  Cells cells_;
  cl::Kernel kernel_;
  DeviceBuffer points_, answers_;
};

}  // namespace isomarch
