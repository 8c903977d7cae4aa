#include "app/render/path_tracer.hpp"

#include "kernels/light/lights.h"
#include "kernels/path/state.h"

#include <fmt/core.h>

#include <cstddef>

namespace isomarch {

using namespace device;

static_assert(sizeof(Batch) == 32 && offsetof(Batch, entries) == 24 && sizeof(QueueCounts) == 16);
// Every plane costs memory traffic for each ray, so one more should not come unnoticed.
static_assert(queue_planes(false, false) == 7 && queue_planes(true, false) == 10 && queue_planes(false, true) == 10 &&
              queue_planes(true, true) == 12);

namespace {

constexpr size_t plane_bytes = sizeof(glm::vec4);
/// The most that a GPU's compute unit keeps in flight.
constexpr size_t items_in_unit = 2048;

size_t slots_of(const glm::ivec2& pixels) { return whole_tiles(pixels.x) * whole_tiles(pixels.y); }

/// The most slots in a batch. A GPU idles while the last paths of each end, so it wants many for each work-item; a CPU
/// wants them to stay in its cache.
size_t most_slots(const DeviceInfo& info, size_t slot_bytes, bool frugal) {
  constexpr size_t frugal_bytes = 160'000'000;
  const size_t wanted = (info.gpu ? 32 : 16) * items_in_unit * info.compute_units;
  // The queue may have two entries for each slot.
  const size_t bytes = std::min({frugal ? frugal_bytes : info.memory, info.memory / 16, info.largest_buffer / 2});
  return std::min({wanted, bytes / slot_bytes, size_t{1} << (SLOT_BITS - 1)});
}

/// The size of each part, when `count` is split evenly into parts of at most `most`.
size_t even_part(size_t count, size_t most) { return divide_up(count, divide_up(count, most)); }

}  // namespace

void tabulate_albedo(const Device& device, const cl::Program& program, DeviceBuffer& table) {
  constexpr size_t entries = size_t{ALBEDO_ANGLES} * ALBEDO_ROUGHNESSES * ALBEDO_IORS;
  cl::Kernel tabulate(program, "tabulate_albedo");
  bind_arguments(tabulate, table.reserve(device, entries * sizeof(glm::vec4)));
  device.run(tabulate, entries);
}

Recipe PathTracer::recipe(const Scene& scene, Mode mode) const {
  return drawing_recipe(scene, mode, fmt::format("#define FULL_MATERIALS\n#define ON_GPU {:d}\n", device().info.gpu),
                        "path/draw.cl");
}

void PathTracer::make_kernels(const Scene& scene, const cl::Program& program) {
  if (albedo_table_.bytes() == 0) tabulate_albedo(device(), program, albedo_table_);
  start_paths_ = cl::Kernel(program, device().info.gpu ? "start_paths" : "trace_paths");
  finish_paths_ = device().info.gpu ? cl::Kernel(program, "finish_paths") : cl::Kernel();
  add_results_ = cl::Kernel(program, "add_results");
  queue_planes_ = queue_planes(has_lamps(scene, Mode::Path), scene.geometry.may_transmit);
}

void PathTracer::bind(const Stage& stage, const Shot& shot) {
  const DeviceInfo& info = device().info;
  const glm::ivec2 size = shot.film_region().size;
  const size_t most = most_slots(info, (queue_planes_ + RESULT_PLANES) * plane_bytes, shot.is_poster());
  const size_t slots =
      std::max(std::min(most, slots_of(size) * shot.settings.sample_count()), slots_of({size.x, TILE_SIDE}));
  // An odd number of tiles, so that the planes do not all fall on the same sets of a cache.
  capacity_ = (divide_up<size_t>(slots, TILE_PIXELS) | 1) * TILE_PIXELS;
  shared_entries_ = info.gpu ? capacity_ : 0;
  own_entries_ = info.gpu ? std::min(capacity_ + TILE_PIXELS, items_in_unit * info.compute_units) : capacity_;
  results_.reserve(device(), capacity_ * RESULT_PLANES * plane_bytes);
  queue_.reserve(device(), (shared_entries_ + own_entries_) * queue_planes_ * plane_bytes);
  counts_.reserve(device(), sizeof(QueueCounts));
  const auto buffers =
      std::tuple_cat(stage.buffers(), std::tie(albedo_table_.get(), results_.get(), queue_.get(), counts_.get()));
  start_arguments_ = ArgumentCursor(start_paths_).add(buffers);
  if (info.gpu) finish_arguments_ = ArgumentCursor(finish_paths_).add(buffers);
  add_arguments_ = ArgumentCursor(add_results_).add(stage.shot, stage.film.sums(), results_.get());
}

std::pair<cl::Event, cl::Event> PathTracer::trace_batch(const Region& rows, int first_sample, int count) {
  const Batch batch{.first_row = static_cast<uint>(rows.origin.y),
                    .end_row = static_cast<uint>(rows.origin.y + rows.size.y),
                    .first_sample = static_cast<uint>(first_sample),
                    .samples = static_cast<uint>(count),
                    .pixels = static_cast<uint>(slots_of(rows.size)),
                    .capacity = static_cast<uint>(capacity_),
                    .entries = static_cast<uint>(shared_entries_ + own_entries_),
                    .shared_entries = static_cast<uint>(shared_entries_)};
  if (device().info.gpu) device().queue.enqueueFillBuffer(counts_.get(), cl_uint{0}, 0, sizeof(QueueCounts));
  const cl::Event first = launch(start_arguments_.finish(batch), rows.size);
  if (device().info.gpu) launch(finish_arguments_.finish(batch), {own_entries_ / TILE_SIDE, TILE_SIDE});
  return {first, launch(add_arguments_.finish(batch), rows.size)};
}

double PathTracer::trace(const Region& rows, int first_sample, int count) {
  const size_t tile_rows = even_part(divide_up<size_t>(rows.size.y, TILE_SIDE), capacity_ / slots_of({rows.size.x, 1}));
  const int height = static_cast<int>(tile_rows * TILE_SIDE);
  const int samples = static_cast<int>(even_part(count, capacity_ / slots_of({rows.size.x, height})));
  std::vector<std::pair<cl::Event, cl::Event>> batches;
  for (int sample = 0; sample < count; sample += samples) {
    for (int row = 0; row < rows.size.y; row += height) {
      const Region part{{0, rows.origin.y + row}, {rows.size.x, std::min(height, rows.size.y - row)}};
      batches.push_back(trace_batch(part, first_sample + sample, std::min(samples, count - sample)));
    }
  }
  return milliseconds_between(batches.front().first, batches.back().second);
}

}  // namespace isomarch
