#pragma once

// Shapes, lights and skies are defined with +Y up. These rotations stand them on another axis.

#include "scene/document/schema.hpp"

namespace isomarch {

/// The `axis` of a node that has one.
Key axis_key();
/// Takes Y to a node's `axis`.
Mat3 turn_to_axis(const Table& node);
/// Takes Y to the unit vector `direction`.
Mat3 turn_to(const Vec3& direction);

/// Takes Y to the document's `up`.
Mat3 scene_upright(const Table& document);
/// The same for the studio and the viewer, which without an `up` follow the camera's.
Mat3 studio_upright(const Table& document);

}  // namespace isomarch
