#pragma once

#include "scene/document/schema.hpp"
#include "scene/math/transform.hpp"

namespace isomarch {

/// The `scale`, `rotation` and `position`, or the `matrix`, of a validated node or 2D profile.
Transform placement(const Table& node);

}  // namespace isomarch
