#include "app/cli/commands.hpp"
#include "app/render/device.hpp"

#include <fmt/core.h>

namespace isomarch {

int devices_command() {
  for (const DeviceInfo& info : list_devices()) {
    fmt::print("{}: {} ({}, {} compute units, {:.1f} GB; {} {}){}\n", info.index, info.name, info.gpu ? "GPU" : "CPU",
               info.compute_units, static_cast<double>(info.memory) / 1e9, info.platform, info.driver,
               info.index == 0 ? ", the default" : "");
  }
  return 0;
}

}  // namespace isomarch
