#pragma once

#include "scene/scene.hpp"

namespace isomarch {

/// The moment that the viewer shows. Playing follows the wall clock, and shows only the animation's own frames.
class Timeline {
 public:
  /// For a script that reads `time` but has no `animation`.
  static constexpr Animation open_ended{.duration = 10, .fps = 60};

  explicit Timeline(double time = 0) : time_(time) {}

  /// Null for a scene that does not move.
  const std::optional<Animation>& animation() const { return animation_; }
  void set_animation(const std::optional<Animation>& animation);

  double time() const { return time_; }
  int frame() const;
  /// Stops playing.
  void seek(int frame);

  bool playing() const { return playing_; }
  void toggle_playing();
  void advance(double seconds);

  bool loops = true;

 private:
  std::optional<Animation> animation_;
  double time_;
  double playhead_ = 0;  // In frames, with a fraction.
  bool playing_ = false;
};

}  // namespace isomarch
