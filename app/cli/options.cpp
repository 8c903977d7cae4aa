#include "app/cli/options.hpp"

namespace isomarch {

RenderSettings Options::override(RenderSettings settings) const {
  settings.size = size.value_or(settings.size);
  settings.mode = mode.value_or(settings.mode);
  settings.samples = samples.value_or(settings.samples);
  settings.bounces = bounces.value_or(settings.bounces);
  settings.seed = seed.value_or(settings.seed);
  settings.denoise = denoise.value_or(settings.denoise);
  settings.transparent |= transparent;
  return settings;
}

}  // namespace isomarch
