#pragma once

#include "app/render/cells.hpp"
#include "app/render/film.hpp"
#include "app/render/lamps.hpp"

namespace isomarch {

/// Enqueues the filling of the table that kernels/light/bsdf.cl reads; `program` includes that file.
void tabulate_albedo(const Device& device, const cl::Program& program, DeviceBuffer& table);

/// The kernel that draws a scene in one mode, and its launches.
class Tracer {
 public:
  /// Of a work-group, in pixels. A warp then covers 8×4 pixels, whose rays stay together.
  static constexpr size_t group_side = 8;

  explicit Tracer(Device device) : device_(std::move(device)) {}

  /// Returns whether this needs another kernel than the last.
  bool load(const Scene& scene, Mode mode, Programs& programs);
  void bind(const Cells& cells, const Lamps& lamps, const cl::Buffer& camera, const cl::Buffer& frame,
            const Film& film);
  /// Adds `count` samples to whole rows of the film. Waits, and returns the milliseconds on the device's clock.
  double trace(const Region& rows, int first_sample, int count);

 private:
  Device device_;
  Mode mode_ = Mode::Draft;
  std::string prelude_;
  cl::Kernel draw_;
  DeviceBuffer albedo_table_;
};

}  // namespace isomarch
