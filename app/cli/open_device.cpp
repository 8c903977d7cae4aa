#include "app/cli/open_device.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

Renderer renderer_on(const Device& device, const Options& options) {
  return Renderer(device, {.prune = !options.no_prune});
}

Renderer open_silently(const Options& options) { return renderer_on(Device(choose_device(options.device)), options); }

Renderer announced(Renderer renderer, const Options& options) {
  const DeviceInfo& info = renderer.device().info;
  if (!options.quiet) fmt::print(stderr, "Device: {} ({})\n", info.name, info.gpu ? "GPU" : "CPU");
  return renderer;
}

}  // namespace

Renderer open_renderer(const Options& options) { return announced(open_silently(options), options); }

PendingRenderer::PendingRenderer(const Options& options)
    : options_(options), opening_(std::async(std::launch::async, open_silently, std::cref(options))) {}

Renderer& PendingRenderer::get(size_t lane) {
  if (!first_) first_.emplace(announced(opening_.get(), options_));
  if (lane == 0) return *first_;
  if (!second_) {
    Device device = first_->device();
    device.queue = cl::CommandQueue(device.context, device.info.handle, device.queue.getInfo<CL_QUEUE_PROPERTIES>());
    second_.emplace(renderer_on(device, options_));
  }
  return *second_;
}

}  // namespace isomarch
