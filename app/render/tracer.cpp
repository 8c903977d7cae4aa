#include "app/render/tracer.hpp"

#include "kernels/frame.h"

#include <fmt/core.h>

namespace isomarch {

using namespace device;

namespace {

// Where the parts of SCENE_PARAMETERS start, and the parameters that follow them.
enum Argument : cl_uint { CELLS = 0, LAMPS = 3, CAMERA = 9, LAUNCH = 13 };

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

void tabulate_albedo(const Device& device, const cl::Program& program, DeviceBuffer& table) {
  constexpr size_t entries = size_t{ALBEDO_ANGLES} * ALBEDO_ROUGHNESSES * ALBEDO_IORS;
  cl::Kernel tabulate(program, "tabulate_albedo");
  set_arguments(tabulate, 0, table.reserve(device, entries * sizeof(glm::vec4)));
  device.run(tabulate, entries);
}

bool Tracer::load(const Scene& scene, Mode mode, Programs& programs) {
  constexpr std::array switches{"FULL_MATERIALS", "MODE_DRAFT", "MODE_NORMAL", "MODE_STEPS"};
  const std::string prelude = fmt::format("#define {}\n", switches.at(static_cast<size_t>(mode))) +
                              lighting_prelude(scene, mode) + scene_prelude(scene.geometry.features) +
                              include(mode == Mode::Path ? "path.cl" : "preview.cl");
  if (prelude == prelude_) return false;
  const cl::Program program = programs.get(prelude);
  if (mode == Mode::Path && albedo_table_.bytes() == 0) tabulate_albedo(device_, program, albedo_table_);
  draw_ = cl::Kernel(program, "draw");
  prelude_ = prelude;
  mode_ = mode;
  return true;
}

void Tracer::bind(const Cells& cells, const Lamps& lamps, const cl::Buffer& camera, const cl::Buffer& frame,
                  const Film& film) {
  cells.bind(draw_, CELLS);
  lamps.bind(draw_, LAMPS);
  set_arguments(draw_, CAMERA, camera, frame, film.sums(), mode_ == Mode::Path ? albedo_table_.get() : film.pixels());
}

double Tracer::trace(const Region& rows, int first_sample, int count) {
  const auto whole_groups = [](size_t pixels) { return divide_up(pixels, group_side) * group_side; };
  set_arguments(draw_, LAUNCH, rows.origin.y, first_sample, first_sample + count);
  cl::Event event;
  device_.queue.enqueueNDRangeKernel(draw_, cl::NullRange, {whole_groups(rows.size.x), whole_groups(rows.size.y)},
                                     {group_side, group_side}, nullptr, &event);
  event.wait();
  return milliseconds_between(event, event);
}

}  // namespace isomarch
