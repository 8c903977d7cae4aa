#include "app/viewer/state.hpp"

#include "scene/document/text.hpp"

#include <GLFW/glfw3.h>

namespace isomarch {

ViewerState::ViewerState(ViewerOptions given)
    : options(std::move(given)),
      saver(options.device),
      live(options.scene, options.read, options.override, Window::wake),
      painter(window, options.device) {}

Vec2 ViewerState::picture_area() const {
  return glm::max(Vec2(window.size()) - Vec2(panel_shown ? std::round(panel_width * scale()) : 0, 0), 1.0);
}

std::string ViewerState::scene_name() const {
  return live.path().empty() ? "Built-in scene" : live.path().filename().string();
}

void ViewerState::notify(Notice given) {
  notice_ends = Clock::now() + std::chrono::seconds(given.is_error ? 15 : 5);
  notice = std::move(given);
}

void ViewerState::copy(const std::string& what, const std::string& text) {
  glfwSetClipboardString(window.handle(), text.c_str());
  notify({"Copied " + what});
}

void ViewerState::open(const std::filesystem::path& path) {
  // A slip of the hand should not cost the user the scene at which they are working.
  const std::string extension = extension_of(path);
  if (extension != ".lua" && extension != ".json") {
    return notify({quote(path.filename().string()) + " is no scene: drop a .lua or .json file", true});
  }
  live.open(path);
}

}  // namespace isomarch
