#pragma once

// Ways to move a camera. Offsets on the screen are measured in picture heights, rightwards and down.

#include "scene/view/camera.hpp"

namespace isomarch {

/// Turns about the target as a turntable does, and stops at straight above and below.
Camera orbited(Camera camera, const Vec2& drag);
/// What lies at the target's depth follows the cursor.
Camera panned(Camera camera, const Vec2& drag);
/// Multiplies the size of the view. What lies under `cursor`, an offset from the picture's middle, stays there.
Camera zoomed(Camera camera, double factor, const Vec2& cursor);
/// `step` is rightwards, upwards and forwards, in distances to the target.
Camera flown(Camera camera, const Vec3& step);
/// Brings `point` to the middle and makes it the target.
Camera pivoted(Camera camera, const Vec3& point);
Camera focused(Camera camera, const Vec3& point);
/// Shows all of `bounds`, from the same direction.
Camera framed(Camera camera, const Box& bounds, double aspect);
/// Looks at the target from the unit vector `side`, given with +Y up, in a scene that `upright` turns.
Camera seen_from(Camera camera, const Vec3& side, const Mat3& upright = Mat3(1));
/// Switches between perspective and orthographic. What lies at the target's depth keeps its size.
Camera reprojected(Camera camera);

}  // namespace isomarch
