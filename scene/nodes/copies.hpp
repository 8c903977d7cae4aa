#pragma once

#include "scene/document/placement.hpp"

#include <vector>

namespace isomarch {

/// Where a `mirror`, `array` or `radial`, of solids or of profiles, puts its children. Empty for any other node.
std::vector<Transform> copy_placements(const Table& node);

}  // namespace isomarch
