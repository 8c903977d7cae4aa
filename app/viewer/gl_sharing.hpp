#pragma once

#include "app/device/device.hpp"

namespace isomarch {

/// Opens a device so that it shares objects with this thread's OpenGL context. Throws, saying why, if it cannot.
Device open_sharing_with_gl(const DeviceInfo& info);

}  // namespace isomarch
