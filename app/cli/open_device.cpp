#include "app/cli/open_device.hpp"

#include <fmt/core.h>

namespace isomarch {

Renderer open_renderer(const Options& options) {
  const DeviceInfo info = choose_device(options.device);
  if (!options.quiet) fmt::print(stderr, "Device: {} ({})\n", info.name, info.gpu ? "GPU" : "CPU");
  return Renderer(Device(info), {.prune = !options.no_prune});
}

}  // namespace isomarch
