#pragma once

// An X server for the tests' windows.

#include "app/render/picture.hpp"

namespace isomarch {

/// Points DISPLAY at an Xvfb of the tests' own, or at $ISOMARCH_TEST_DISPLAY, where a GPU can draw the windows.
void use_test_display();

/// What the screen shows from its top left corner, where windows open without a window manager.
Picture screen(const glm::ivec2& size);

}  // namespace isomarch
