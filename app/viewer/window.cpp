#include "app/viewer/window.hpp"

#include "scene/document/printable.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <utility>

namespace isomarch {
namespace {

[[noreturn]] void give_up() {
  const char* description = nullptr;
  glfwGetError(&description);
  const std::string cause = description != nullptr ? description : "OpenGL 3.2 is missing";
  glfwTerminate();
  throw NoDisplay(cause);
}

}  // namespace

Window::Window() {
#ifdef GLFW_PLATFORM  // From 3.4 on it tries Wayland first, which complains on standard error where there is none.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (glfwInit() == GLFW_FALSE) give_up();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(unused, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "isomarch");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "isomarch");
  window_ = glfwCreateWindow(640, 360, "Isomarch", nullptr, nullptr);
  if (window_ == nullptr) give_up();
  offscreen_ = glfwCreateWindow(1, 1, "", nullptr, window_);
  if (offscreen_ == nullptr) give_up();
  glfwMakeContextCurrent(window_);
  if (gladLoadGL(glfwGetProcAddress) == 0) give_up();
  set_vsync(true);
  listen();
  measure();
}

Window::~Window() { glfwTerminate(); }

void Window::record(GLFWwindow* window, Event event) {
  Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
  if (event.kind == Event::Kind::Move) self.cursor_ = event.cursor;
  event.cursor = self.cursor_;
  self.events_.push_back(std::move(event));
}

void Window::listen() {
  using enum Event::Kind;
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
    record(w, {.kind = Move, .cursor = {x, y}});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int modifiers) {
    record(w, {action == GLFW_PRESS ? Press : Release, button, modifiers});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* w, double, double y) { record(w, {.kind = Scroll, .notches = y}); });
  glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int, int action, int modifiers) {
    record(w, {action == GLFW_RELEASE ? Refresh : Key, key, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned code) { record(w, {Character, static_cast<int>(code)}); });
  glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
    if (count > 0) record(w, {.kind = Drop, .path = paths[0]});
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { record(w, {Refresh}); });
  glfwSetWindowIconifyCallback(window_, [](GLFWwindow* w, int) { record(w, {Refresh}); });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int) { record(w, {Refresh}); });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* w, int, int) { record(w, {Refresh}); });
  glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* w, float, float) { record(w, {Refresh}); });
}

void Window::show() { glfwShowWindow(window_); }
void Window::hide() { glfwHideWindow(window_); }
void Window::resize(const glm::ivec2& size) {
  glfwSetWindowSize(window_, size.x, size.y);
  measure();
}

void Window::set_vsync(bool on) { glfwSwapInterval(on ? 1 : 0); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, printable_name(title).c_str());
}

void Window::measure() {
  minimised_ = glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
  glfwGetWindowContentScale(window_, &content_scale_, nullptr);
  glfwGetWindowSize(window_, &size_.x, &size_.y);
  int pixels = 0;
  glfwGetFramebufferSize(window_, &pixels, nullptr);
  // In eighths, since a resize may come between the two questions.
  if (size_.x > 0) pixels_per_unit_ = std::max(std::round(8.0 * pixels / size_.x) / 8, 1.0);
}

glm::ivec2 Window::largest_size() const {
  glm::ivec2 size(0);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &size.x, &size.y);
  return size.x > 0 ? size : glm::ivec2(std::numeric_limits<int>::max());
}

bool Window::should_close() const { return glfwWindowShouldClose(window_) != 0; }
bool Window::is_down(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

std::vector<Event> Window::wait(double seconds) {
  if (seconds <= 0) {
    glfwPollEvents();
  } else if (seconds < infinity) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwWaitEvents();
  }
  if (std::ranges::count(events_, Event::Kind::Refresh, &Event::kind) > 0) measure();
  return std::exchange(events_, {});
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::finish_drawing() {
  glfwSwapBuffers(window_);
  glFinish();
}

std::shared_ptr<void> Window::borrow_context() const {
  glfwMakeContextCurrent(offscreen_);
  return {offscreen_, [](void*) { glfwMakeContextCurrent(nullptr); }};
}

}  // namespace isomarch
