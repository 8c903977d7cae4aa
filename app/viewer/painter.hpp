#pragma once

#include "app/system/clock.hpp"
#include "app/viewer/governor.hpp"
#include "app/viewer/presenter.hpp"
#include "app/viewer/scene_text.hpp"
#include "app/viewer/window.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace isomarch {

struct DeviceChoice {
  DeviceInfo info;
  CellOptions cells{};
  bool try_sharing = true;
};

/// What the window wants to show, at its final quality.
struct View {
  ScenePtr scene;
  Shot shot{};

  bool operator==(const View&) const = default;
};

/// A picture of a view, perhaps smaller, rougher or in another mode.
struct Painting {
  std::shared_ptr<const Texture> texture;
  int view_number = 0;
  glm::ivec2 view_size{0};
  /// Some pixels may be.
  bool transparent = false;
  Mode mode = Mode::Draft;
  int samples = 0;
  bool finished = false;
  /// From taking up the view to its first picture.
  double milliseconds = 0;
  /// Why it came by read-back; empty if the texture is shared.
  std::string obstacle{};
  /// What it lacks because the device's memory is small; mostly empty.
  std::string shortage{};
};

/// How a painting reached the screen, and why.
std::string display_text(const Painting& painting);

struct Click {
  Vec2 pixel;
  bool twice = false;
};

struct ClickResult {
  Click click;
  std::optional<Vec3> position{};  // Null on the background.
  ObjectFacts object{};
};

/// Renders on a thread of its own, so that no compile or heavy scene holds up the window. It gives a quick picture of
/// the latest view, refines it once the view rests, and then sleeps.
class Painter {
 public:
  struct News {
    std::optional<Painting> painting;
    std::vector<ClickResult> clicks;
    /// It gave up on the view, and will try the next.
    std::optional<std::string> error;
    std::optional<std::string> warning;
  };

  Painter(const Window& window, DeviceChoice device);

  /// Returns the number that the view's paintings will carry, which rises with each view that differs from the last.
  int show(const View& view);
  /// Finds what the latest view shows there.
  void ask(const Click& click);
  /// The window is woken when there is some.
  News take();
  /// Whether it has been building cells or compiling for long enough to be worth a word.
  bool preparing() const;

 private:
  void run(const std::stop_token& stop, const Window& window);
  /// Waits until there is something to do, and does a short piece of it.
  void work(const std::stop_token& stop);
  void open_renderer(const std::stop_token& stop);
  void take_up(const View& view, const std::stop_token& stop);
  void begin(const Shot& shot);
  void refine();
  /// `taken_up` is given with the first picture of a view.
  void publish(std::optional<Clock::time_point> taken_up = {});
  double device_seconds() const;
  std::string shortage() const;
  void answer(const Click& click);

  // The thread's own.
  DeviceChoice device_;
  std::optional<Presenter> presenter_;
  std::optional<Renderer> renderer_;
  Governor governor_;
  View view_;
  Shot resting_shot_;  // The view's, as far as the device has room.
  Shot shot_;          // What the renderer is at.
  int view_number_ = 0;
  double painting_milliseconds_ = 0;
  bool refining_ = false;
  Clock::time_point begun_, refine_at_, publish_at_;

  mutable std::mutex mutex_;
  std::condition_variable_any asked_;
  View wanted_;
  int wanted_number_ = 0;
  std::vector<Click> clicks_;
  News news_;
  std::atomic<Clock::time_point> preparing_since_ = Clock::time_point::max();

  std::jthread thread_;
};

}  // namespace isomarch
