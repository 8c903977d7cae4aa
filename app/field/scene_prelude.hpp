#pragma once

#include "app/device/programs.hpp"
#include "scene/encode/geometry.hpp"

namespace isomarch {

/// The start of a program that evaluates tapes: the code for these features and no other.
std::string scene_prelude(const Features& features);
int registers_for(const Features& features);

/// The kernels that build cells. They know shaders by their surveys alone, and so outlast an edit of one.
Recipe cells_recipe(const Features& features);
Recipe survey_recipe(const Features& features);

}  // namespace isomarch
