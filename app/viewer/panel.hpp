#pragma once

#include "app/viewer/state.hpp"

namespace isomarch {

/// The column of controls to the right of the picture.
void draw_panel(ViewerState& state);

}  // namespace isomarch
