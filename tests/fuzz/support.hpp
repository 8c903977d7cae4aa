#pragma once

// Any input may be refused with a SceneError. Every other exception, and every crash, is a fault.

#include "scene/scene.hpp"
#include "scene/write/json_writer.hpp"

#include <cmath>
#include <cstdint>
#include <cstdio>

namespace isomarch {

/// Each target defines it.
void fuzz(const std::string& input);

/// Encodes a scene, and checks that the device would get numbers. Vast scenes are only slow, and are left out.
inline void encode_and_check(const Source& source) {
  constexpr double most_shapes = 2000;
  if (source.document->leaves > most_shapes) return;
  const ScenePtr scene = make_scene(source);
  const Camera camera = scene->camera(1);
  const Basis basis = basis_of(camera);
  bool sound = std::isfinite(length(camera.position) + length(basis.right) + length(basis.up));
  for (const Light& light : scene->lighting.lights) sound &= std::isfinite(length(light.direction));
  // Half of a double may have any bits.
  if (!scene->geometry.uses_doubles)
    for (const glm::vec4& row : scene->geometry.records) sound &= !any(isnan(row)) && !any(isinf(row));
  if (sound) return;
  std::fputs(to_json(*source.document).c_str(), stderr);
  throw std::logic_error("the device would get an infinity or a NaN");
}

}  // namespace isomarch

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry, one in each program.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  try {
    isomarch::fuzz({data, data + size});
  } catch (const isomarch::SceneError&) {
    return 0;
  }
  return 0;
}
