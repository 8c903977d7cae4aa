#pragma once

#include "app/viewer/state.hpp"

namespace isomarch {

/// What floats over the picture: errors and notices, the selection, the timeline and the list of keys.
void draw_overlays(ViewerState& state, const std::string& activity);

}  // namespace isomarch
