#pragma once

#include "app/render/tracer.hpp"

namespace isomarch {

/// Enqueues the filling of the table that kernels/light/bsdf.cl reads; `program` includes that file.
void tabulate_albedo(const Device& device, const cl::Program& program, DeviceBuffer& table);

/// Traces paths in the batches that kernels/path/batch.h describes.
class PathTracer : public Tracer {
 public:
  using Tracer::Tracer;

  void bind(const Stage& stage, const Shot& shot) override;
  double trace(const Region& rows, int first_sample, int count) override;

 private:
  Recipe recipe(const Scene& scene, Mode mode) const override;
  void make_kernels(const Scene& scene, const cl::Program& program) override;
  /// Enqueues one batch, and returns its first and last launch.
  std::pair<cl::Event, cl::Event> trace_batch(const Region& rows, int first_sample, int count);

  cl::Kernel start_paths_, finish_paths_, add_results_;                // On a CPU the first also finishes them.
  ArgumentCursor start_arguments_, finish_arguments_, add_arguments_;  // Each lacks only the batch.
  DeviceBuffer albedo_table_, results_, queue_, counts_;
  size_t queue_planes_ = 0;
  size_t capacity_ = 0;  // In slots.
  size_t shared_entries_ = 0;
  size_t own_entries_ = 0;
};

}  // namespace isomarch
