#pragma once

#include "app/cli/options.hpp"
#include "app/render/renderer.hpp"

namespace isomarch {

/// A renderer on the device that the options choose. Says which that is, unless they ask for quiet.
Renderer open_renderer(const Options& options);

}  // namespace isomarch
