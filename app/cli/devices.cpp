#include "app/cli/commands.hpp"
#include "app/device/device.hpp"

#include <fmt/core.h>

namespace isomarch {

int devices_command() {
  const DeviceSurvey survey = survey_devices();
  for (const DeviceInfo& info : survey.usable) {
    fmt::print("{}: {} ({}, {} compute units, {:.1f} GB; {} {}){}\n", info.index, info.name, info.gpu ? "GPU" : "CPU",
               info.compute_units, static_cast<double>(info.memory) / 1e9, info.platform, info.driver,
               info.index == 0 ? ", the default" : "");
  }
  // Standard output has a line for each usable device and nothing else, so that scripts can count them.
  std::fflush(stdout);
  fmt::print(stderr, "{}", survey.rejected);
  return 0;
}

}  // namespace isomarch
