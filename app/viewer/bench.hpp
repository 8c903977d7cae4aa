#pragma once

#include "app/viewer/state.hpp"

namespace isomarch {

/// Opens a window that the picture fills, times orbiting, saving and dragging a slider in it, and prints the figures.
/// It edits a copy of the scene, never the scene. Throws NoDisplay, or the scene's error.
void run_viewer_bench(ViewerOptions options);

}  // namespace isomarch
