#pragma once

#include "scene/shapes.hpp"

namespace isomarch {

enum class ProfileUse { Extrude, Revolve };

/// Appends the rows that kernels/profile.h evaluates. Returns the profile's bounds, in the plane z = 0.
Box pack_profile(const Table& profile, ProfileUse use, Packer& pack);

}  // namespace isomarch
