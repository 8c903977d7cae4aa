#pragma once

#include "tests/render/support.hpp"

#include <fmt/core.h>

namespace isomarch {

/// Each different function costs seconds of compiling, so most tests share these.
constexpr const char* function_library = R"lua(
  local common = [[
    float block(vec3 p, vec3 half_size) {
      vec3 q = abs(p) - half_size;
      return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
    }
  ]]
  local function glsl(code, keys)
    keys = keys or {}
    keys.code = common .. code
    return shader(keys)
  end
  -- A ball, a box or a torus.
  local function solid(values, keys)
    keys = keys or {}
    keys.values = values
    return glsl([[
      uniform vec3 core; uniform float ring, radius, gain = 1.0;
      float map(vec3 p) { return gain * (block(ring > 0.0 ? vec3(length(p.xz) - ring, p.y, 0) : p, core) - radius); }]], keys)
  end
  local function ball(radius, keys) return solid({ radius = radius }, keys) end
)lua";

constexpr const char* usual_camera = "position = { 1.3, 1.9, 3.1 }, target = { 0, 0, 0 }";

/// `objects` is Lua, which may use the library and what `definitions` adds to it.
inline std::shared_ptr<Scene> function_scene(const std::string& objects, const std::string& camera = usual_camera,
                                             const std::string& definitions = "") {
  return lua_scene(fmt::format(
      R"({}{}
      return {{ camera = {{ {} }}, lights = {{ sun {{ direction = {{ -1, 3, -0.7 }} }} }}, environment = {{ color = 0.3 }},
        objects = {{ {} }} }})",
      function_library, definitions, camera, objects));
}

/// Two ways to write the same thing.
struct Twins {
  std::string object, reference;
  std::string camera = usual_camera;
};

/// Compares the normals, and the light and shadows.
inline void expect_alike(const Twins& twins, const std::string& definitions = "") {
  SCOPED_TRACE(twins.object);
  // A function's normals come from differences, which reach this many pixels across an edge.
  constexpr double edge_width = 0.3;
  constexpr glm::ivec2 size(96, 72);
  const ScenePtr scene = function_scene(twins.object, twins.camera, definitions);
  const ScenePtr reference = function_scene(twins.reference, twins.camera, definitions);
  for (const Mode mode : {Mode::Normal, Mode::Draft}) {
    const Picture picture = draw(scene, mode, size);
    EXPECT_TRUE(differs_only_at_edges(picture, reference, mode, renderer(false), edge_width));
  }
}

/// A function that only a hard union joins to the rest has a marcher of its own.
inline void expect_alike_apart_and_on_the_tape(const Twins& twins, const std::string& definitions = "") {
  const std::string cut = twins.object + " & box { size = 9 }";
  EXPECT_FALSE(function_scene(twins.object, twins.camera, definitions)->geometry.tape.apart.empty());
  EXPECT_TRUE(function_scene(cut, twins.camera, definitions)->geometry.tape.apart.empty());
  expect_alike(twins, definitions);
  expect_alike({cut, twins.reference, twins.camera}, definitions);
}

}  // namespace isomarch
