#include "app/cli/open_device.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

Renderer open_silently(const Options& options) {
  return Renderer(Device(choose_device(options.device)), {.prune = !options.no_prune});
}

Renderer announced(Renderer renderer, const Options& options) {
  const DeviceInfo& info = renderer.device().info;
  if (!options.quiet) fmt::print(stderr, "Device: {} ({})\n", info.name, info.gpu ? "GPU" : "CPU");
  return renderer;
}

}  // namespace

Renderer open_renderer(const Options& options) { return announced(open_silently(options), options); }

PendingRenderer::PendingRenderer(const Options& options)
    : options_(options), opening_(std::async(std::launch::async, open_silently, std::cref(options))) {}

Renderer& PendingRenderer::get() {
  if (!renderer_) renderer_.emplace(announced(opening_.get(), options_));
  return *renderer_;
}

}  // namespace isomarch
