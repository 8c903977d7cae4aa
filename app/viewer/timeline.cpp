#include "app/viewer/timeline.hpp"

#include <cmath>

namespace isomarch {

void Timeline::set_animation(const std::optional<Animation>& animation) {
  animation_ = animation;
  if (!animation_) playing_ = false;
}

int Timeline::frame() const {
  if (!animation_) return 0;
  return static_cast<int>(std::clamp(std::round(time_ * animation_->fps), 0.0, animation_->frames() - 1.0));
}

void Timeline::seek(int frame) {
  playing_ = false;
  if (animation_) time_ = std::clamp(frame, 0, animation_->frames() - 1) / animation_->fps;
}

void Timeline::toggle_playing() {
  playing_ = !playing_ && animation_;
  if (playing_) playhead_ = frame() == animation_->frames() - 1 ? 0 : frame();
}

void Timeline::advance(double seconds) {
  if (!playing_) return;
  const int frames = animation_->frames();
  playhead_ += seconds * animation_->fps;
  if (playhead_ >= frames && !loops) return seek(frames - 1);
  playhead_ = std::fmod(playhead_, frames);
  time_ = std::floor(playhead_) / animation_->fps;
}

}  // namespace isomarch
