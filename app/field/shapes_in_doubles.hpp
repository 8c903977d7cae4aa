#pragma once

#include "scene/encode/shapes.hpp"

#include <string>

namespace isomarch {

/// OpenCL C that defines a shape `NAME_in_doubles` for each of these, whose own files have been included.
std::string shapes_in_doubles(const std::vector<const Shape*>& shapes);

}  // namespace isomarch
