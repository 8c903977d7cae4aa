#pragma once

#include "app/field/cells.hpp"
#include "app/render/film.hpp"
#include "app/render/lamps.hpp"
#include "app/render/shot.hpp"
#include "kernels/path/batch.h"

namespace isomarch {

/// What every kernel that draws works on.
struct Stage {
  const Cells& cells;
  const Lamps& lamps;
  const cl::Buffer& camera;
  const cl::Buffer& shot;
  const Film& film;

  /// A kernel's SCENE_PARAMETERS, and the film's sums that follow them.
  auto buffers() const { return std::tuple_cat(cells.buffers(), lamps.buffers(), std::tie(camera, shot, film.sums())); }
};

/// The kernels that draw a scene in some modes, and their launches.
class Tracer {
 public:
  explicit Tracer(Device device) : device_(std::move(device)) {}
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  /// Returns whether this needs other kernels than the last.
  bool load(const Scene& scene, Mode mode, Programs& programs);
  virtual void bind(const Stage& stage, const Shot& shot) = 0;
  /// Adds `count` samples to whole rows of the film. Waits, and returns the milliseconds on the device's clock.
  virtual double trace(const Region& rows, int first_sample, int count) = 0;

 protected:
  const Device& device() const { return device_; }
  /// Enqueues a work-item for each pixel, in whole tiles.
  cl::Event launch(const cl::Kernel& kernel, const glm::ivec2& pixels) const;

 private:
  virtual Recipe recipe(const Scene& scene, Mode mode) const = 0;
  virtual void make_kernels(const Scene& scene, const cl::Program& program) = 0;

  Device device_;
  Recipe loaded_;
};

inline size_t whole_tiles(size_t pixels) { return divide_up<size_t>(pixels, device::TILE_SIDE) * device::TILE_SIDE; }

/// Whether the scene may have lights other than suns.
bool has_lamps(const Scene& scene, Mode mode);

/// A kernel file after `switches`, without the code for kinds of node and of light that the scene cannot have.
Recipe drawing_recipe(const Scene& scene, Mode mode, const std::string& switches, std::string_view kernel_file);

/// Draws the modes of kernels/preview.cl.
class PreviewTracer : public Tracer {
 public:
  using Tracer::Tracer;

  void bind(const Stage& stage, const Shot& shot) override;
  double trace(const Region& rows, int first_sample, int count) override;

 private:
  Recipe recipe(const Scene& scene, Mode mode) const override;
  void make_kernels(const Scene& scene, const cl::Program& program) override;

  cl::Kernel draw_;
  ArgumentCursor draw_arguments_;
};

}  // namespace isomarch
