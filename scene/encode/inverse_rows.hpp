#pragma once

#include "scene/document/error.hpp"
#include "scene/document/limits.hpp"
#include "scene/math/space.hpp"

namespace isomarch {

/// The rows of a frame's inverse. Placements that are each valid can together flatten a node, which throws.
inline Mat3 inverse_rows(const Mat3& linear, const Place& place) {
  const Mat3 inverted = inverse(linear);
  const Mat3 error = inverted * linear - Mat3(1);
  for (int i = 0; i < 3; ++i) {
    if (!(length(error[i]) < 1e-3 && length(inverted[i]) < limits::magnitude * limits::magnitude)) {
      throw SceneError(place, "the scales of this and its parents flatten it");
    }
  }
  return transpose(inverted);
}

}  // namespace isomarch
