#pragma once

#include "app/viewer/interface.hpp"
#include "app/viewer/state.hpp"

namespace isomarch {

/// Turns the mouse and the keys into moves of the camera, clicks and actions.
class Input {
 public:
  Input(ViewerState& state, const Interface& interface) : state_(state), interface_(interface) {}

  /// Returns whether the panel or anything else but the picture may now look different.
  bool handle(const Event& event);
  /// Moves the camera by the keys that are held. Returns whether any are.
  bool fly(double seconds);

 private:
  struct Drag {
    int button;
    bool pans;
    Vec2 last;
    /// Until then it may still be a click.
    bool has_moved = false;
  };

  bool is_on_picture(const Vec2& cursor) const;
  bool move(const Vec2& cursor);
  void release(const Event& event);
  void scroll(const Event& event);
  void press_key(const Event& event);

  ViewerState& state_;
  const Interface& interface_;
  std::optional<Drag> drag_;
  bool was_on_picture_ = false;
  Vec2 last_click_{0};
  Clock::time_point last_click_time_;
};

}  // namespace isomarch
