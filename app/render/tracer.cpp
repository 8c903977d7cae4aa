#include "app/render/tracer.hpp"

#include <fmt/core.h>

namespace isomarch {

bool Tracer::load(const Scene& scene, Mode mode, Programs& programs) {
  Recipe needed = recipe(scene, mode);
  if (needed == loaded_) return false;
  make_kernels(scene, programs.get(needed));
  loaded_ = std::move(needed);
  return true;
}

cl::Event Tracer::launch(const cl::Kernel& kernel, const glm::ivec2& pixels) const {
  cl::Event event;
  device_.queue.enqueueNDRangeKernel(kernel, cl::NullRange, {whole_tiles(pixels.x), whole_tiles(pixels.y)},
                                     {device::TILE_SIDE, device::TILE_SIDE}, nullptr, &event);
  return event;
}

bool has_lamps(const Scene& scene, Mode mode) {
  const auto is_local = [](const Light& light) { return light.kind != Light::Kind::Sun; };
  return std::ranges::any_of(scene.lighting.lights, is_local) || (mode == Mode::Path && scene.geometry.may_glow);
}

Recipe drawing_recipe(const Scene& scene, Mode mode, const std::string& switches, std::string_view kernel_file) {
  const Features& features = scene.geometry.features;
  const std::string lighting =
      fmt::format("#define SCENE_IMAGE {:d}\n#define SCENE_LAMPS {:d}\n#define SCENE_GLASS {:d}\n",
                  scene.lighting.environment.image != nullptr, has_lamps(scene, mode),
                  mode == Mode::Path && scene.geometry.may_transmit);
  return {switches + lighting + scene_prelude(features) + include(kernel_file), registers_for(features)};
}

Recipe PreviewTracer::recipe(const Scene& scene, Mode mode) const {
  const char* name = mode == Mode::Normal ? "NORMAL" : mode == Mode::Steps ? "STEPS" : "DRAFT";
  return drawing_recipe(scene, mode, fmt::format("#define MODE_{}\n", name), "preview.cl");
}

void PreviewTracer::make_kernels(const Scene& /*scene*/, const cl::Program& program) {
  draw_ = cl::Kernel(program, "draw");
}

void PreviewTracer::bind(const Stage& stage, const Shot& /*shot*/) {
  draw_arguments_ = ArgumentCursor(draw_).add(stage.buffers(), stage.film.pixels());
}

double PreviewTracer::trace(const Region& rows, int first_sample, int count) {
  const cl::Event event = launch(draw_arguments_.finish(rows.origin.y, first_sample, first_sample + count), rows.size);
  return milliseconds_between(event, event);
}

}  // namespace isomarch
