#include "app/render/tracer.hpp"

#include "kernels/frame.h"

#include <fmt/core.h>

namespace isomarch {

using namespace device;

namespace {

// Where the parts of SCENE_PARAMETERS start, and the parameters that follow them.
enum Argument : cl_uint { CELLS = 0, LAMPS = 3, CAMERA = 9, LAUNCH = 13, QUEUES = 16, STAGE = 18 };

const int stages = getenv("X_STAGES") ? atoi(getenv("X_STAGES")) : 4;

/// Leaves out the code for kinds of light that the scene cannot have.
std::string lighting_prelude(const Scene& scene, Mode mode) {
  const auto is_local = [](const Light& light) { return light.kind != Light::Kind::Sun; };
  const bool path = mode == Mode::Path;
  return fmt::format("#define SCENE_IMAGE {:d}\n#define SCENE_LAMPS {:d}\n#define SCENE_GLASS {:d}\n",
                     scene.lighting.environment.image != nullptr,
                     std::ranges::any_of(scene.lighting.lights, is_local) || (path && scene.geometry.may_glow),
                     path && scene.geometry.may_transmit);
}

}  // namespace

bool Tracer::load(const Scene& scene, Mode mode, Programs& programs) {
  constexpr std::array switches{"FULL_MATERIALS", "MODE_DRAFT", "MODE_NORMAL", "MODE_STEPS"};
  const std::string prelude = fmt::format("#define {}\n", switches.at(static_cast<size_t>(mode))) +
                              lighting_prelude(scene, mode) + scene_prelude(scene.geometry.features) +
                              include(mode == Mode::Path ? "path/draw.cl" : "preview.cl");
  if (prelude == prelude_) return false;
  const cl::Program program = programs.get(prelude);
  if (mode == Mode::Path && albedo_table_.bytes() == 0) {
    constexpr size_t entries = size_t{ALBEDO_ANGLES} * ALBEDO_ROUGHNESSES * ALBEDO_IORS;
    cl::Kernel tabulate(program, "tabulate_albedo");
    set_arguments(tabulate, 0, albedo_table_.reserve(device_, entries * sizeof(glm::vec4)));
    device_.run(tabulate, entries);
  }
  draw_ = cl::Kernel(program, "draw");
  prelude_ = prelude;
  mode_ = mode;
  return true;
}

void Tracer::bind(const Cells& cells, const Lamps& lamps, const cl::Buffer& camera, const cl::Buffer& frame,
                  Film& film) {
  cells.bind(draw_, CELLS);
  lamps.bind(draw_, LAMPS);
  set_arguments(draw_, CAMERA, camera, frame, film.sums(), mode_ == Mode::Path ? albedo_table_.get() : film.pixels());
  queue_room_ = 0;
  if (mode_ != Mode::Path) return;
  // A CPU runs each work-item by itself, so there a path that goes on holds up no other.
  if (device_.info.gpu && stages > 1) queue_room_ = film.count() * 3 / 4;
  set_arguments(draw_, QUEUES, film.workspace(size_t{queue_room_} * QUEUED_PATH_ROWS * sizeof(glm::vec4)),
                queue_lengths_.reserve(device_, (stages + 1) * sizeof(uint)), 0, PathQueue{}, PathQueue{});
}

cl::Event Tracer::launch(size_t width, size_t height) const {
  cl::Event event;
  device_.queue.enqueueNDRangeKernel(
      draw_, cl::NullRange, {divide_up(width, group_side) * group_side, divide_up(height, group_side) * group_side},
      {group_side, group_side}, nullptr, &event);
  return event;
}

std::pair<cl::Event, cl::Event> Tracer::trace_regrouped(const Region& rows, int sample) {
  // Stages take turns at two queues. Fewer paths are left after each hit, so the second is smaller.
  const uint larger = queue_room_ / 3 * 2;
  const std::array<PathQueue, 2> queues{{{0, larger}, {larger * QUEUED_PATH_ROWS, queue_room_ - larger}}};
  device_.queue.enqueueFillBuffer(queue_lengths_.get(), uint{0}, 0, (stages + 1) * sizeof(uint));
  set_arguments(draw_, LAUNCH, rows.origin.y, sample, sample + 1);
  set_arguments(draw_, STAGE, 0, PathQueue{}, queues[0]);
  const cl::Event first = launch(rows.size.x, rows.size.y);
  cl::Event last;
  for (int stage = 1; stage < stages; ++stage) {
    const PathQueue& waiting = queues.at((stage - 1) % 2);
    set_arguments(draw_, STAGE, stage, waiting, stage + 1 < stages ? queues.at(stage % 2) : PathQueue{});
    last = launch(divide_up(std::clamp<size_t>(waiting.capacity, 1, rows.pixels()), group_side), group_side);
  }
  return {first, last};
}

double Tracer::trace(const Region& rows, int first_sample, int count) {
  cl::Event first;
  cl::Event last;
  if (queue_room_ == 0) {
    set_arguments(draw_, LAUNCH, rows.origin.y, first_sample, first_sample + count);
    first = last = launch(rows.size.x, rows.size.y);
  } else {
    std::tie(first, last) = trace_regrouped(rows, first_sample);
    for (int i = 1; i < count; ++i) last = trace_regrouped(rows, first_sample + i).second;
  }
  last.wait();
  return milliseconds_between(first, last);
}

}  // namespace isomarch
