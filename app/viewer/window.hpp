#pragma once

#include "scene/math/space.hpp"

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct GLFWwindow;

namespace isomarch {

/// There is no display, or none with OpenGL.
struct NoDisplay : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Event {
  enum class Kind { Move, Press, Release, Scroll, Key, Character, Drop, Refresh };

  Kind kind;
  int code = 0;  // GLFW's number of a button or key, or a character.
  int modifiers = 0;
  double notches = 0;  // Of the wheel.
  std::string path{};  // Of a dropped file.
  Vec2 cursor{0};      // In the window's own units, which need not be pixels.
};

/// The program's one window, with an OpenGL context that is current on the thread that made it.
class Window {
 public:
  /// Starts hidden. Throws NoDisplay.
  Window();
  ~Window();

  GLFWwindow* handle() const { return window_; }
  void show();
  void hide();
  void resize(const glm::ivec2& size);
  void set_title(const std::string& title);
  /// Whether `finish_drawing` waits for the screen's refresh.
  void set_vsync(bool on);

  glm::ivec2 size() const { return size_; }
  /// The most that fits on the screen.
  glm::ivec2 largest_size() const;
  double pixels_per_unit() const { return pixels_per_unit_; }
  /// How much larger than on a plain screen the desktop wants text, counted in pixels.
  double content_scale() const { return content_scale_; }
  bool minimised() const { return minimised_; }
  bool should_close() const;
  bool is_down(int key) const;

  /// Sleeps until there is an event, `wake` is called, or `seconds` have passed, which may be infinite.
  std::vector<Event> wait(double seconds);
  /// From any thread.
  static void wake();
  /// Shows what has been drawn, and waits until OpenGL has done with its textures.
  void finish_drawing();

  /// Gives the calling thread a second context, whose textures the window can draw, for as long as the result lives.
  std::shared_ptr<void> borrow_context() const;

 private:
  void listen();
  /// Each question is a round trip to the display, so the answers are kept.
  void measure();
  static void record(GLFWwindow* window, Event event);

  GLFWwindow* window_ = nullptr;
  GLFWwindow* offscreen_ = nullptr;
  std::string title_;
  std::vector<Event> events_;
  Vec2 cursor_{0};
  glm::ivec2 size_{0};
  double pixels_per_unit_ = 1;
  float content_scale_ = 1;
  bool minimised_ = false;
};

}  // namespace isomarch
