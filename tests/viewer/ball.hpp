#pragma once

// The one scene of the tests that render, so that they compile one set of kernels.

#include "app/render/renderer.hpp"

#include <fmt/core.h>

namespace isomarch {

/// A ball on line 4, beside a fixed one that shows which way the camera has turned. The arguments are Lua.
inline std::string ball_scene(std::string_view radius = "1", std::string_view background = "'#203040'",
                              std::string_view lens = "") {
  return fmt::format(R"(return {{
  materials = {{ red = {{ color = "#d04040" }} }},
  objects = {{
    sphere {{ name = "ball", radius = {}, material = "red" }},
    sphere {{ radius = 0.3, position = {{ 1.5, 0.5, 0 }} }},
  }},
  environment = {{ background = {} }},
  camera = {{ position = {{ 0, 0, 6 }}, target = {{ 0, 0, 0 }}, {} }},
  render = {{ mode = "draft", size = {{ 96, 64 }} }},
}})",
                     radius, background, lens);
}

inline ScenePtr scene_from(const std::string& script, const ReadOptions& options = {}) {
  return make_scene(parse_source(script, "ball.lua", options));
}

inline Shot shot_at(const Scene& scene, const glm::ivec2& size) {
  RenderSettings settings = scene.settings;
  settings.size = size;
  return Shot::of(scene, settings);
}

/// The picture without any window.
inline Picture headless(const ScenePtr& scene, const Shot& shot) {
  static Renderer& renderer = *new Renderer(Device(choose_device()));  // Drivers may unload before statics end.
  renderer.set_scene(scene);
  return renderer.render(shot);
}

}  // namespace isomarch
