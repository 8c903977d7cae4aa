#pragma once

#include "app/render/cells.hpp"
#include "app/render/film.hpp"
#include "app/render/lamps.hpp"

namespace isomarch {

/// The kernel that draws a scene in one mode, and its launches.
class Tracer {
 public:
  /// Of a work-group, in pixels. A warp then covers 8×4 pixels, whose rays stay together.
  static constexpr size_t group_side = 8;

  explicit Tracer(Device device) : device_(std::move(device)) {}

  /// Returns whether this needs another kernel than the last.
  bool load(const Scene& scene, Mode mode, Programs& programs);
  void bind(const Cells& cells, const Lamps& lamps, const cl::Buffer& camera, const cl::Buffer& frame, Film& film);
  /// Adds `count` samples to whole rows of the film. Waits, and returns the milliseconds on the device's clock.
  double trace(const Region& rows, int first_sample, int count);

 private:
  cl::Event launch(size_t width, size_t height) const;
  /// One sample, in one launch for each of the first few hits of a path. Returns the first and the last.
  std::pair<cl::Event, cl::Event> trace_regrouped(const Region& rows, int sample);

  Device device_;
  Mode mode_ = Mode::Draft;
  std::string prelude_;
  cl::Kernel draw_;
  DeviceBuffer albedo_table_, queue_lengths_;
  /// How many paths fit the queues; 0 where they are not used.
  unsigned queue_room_ = 0;
};

}  // namespace isomarch
