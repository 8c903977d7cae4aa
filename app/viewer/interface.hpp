#pragma once

#include "app/viewer/state.hpp"

namespace isomarch {

/// Draws the window with Dear ImGui: the picture, the panel and what floats over them.
class Interface {
 public:
  explicit Interface(ViewerState& state);
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  ~Interface();

  /// Also carries out what the user has done to the controls. `activity` says what the viewer is waiting for.
  void draw(const std::string& activity);

  /// Whether the mouse at this point belongs to a control, not to the picture.
  bool covers(const Vec2& cursor) const;
  /// Whether a control has the mouse or the keyboard.
  bool is_held() const;
  bool is_typing() const;

 private:
  void draw_picture();

  ViewerState& state_;
  Vec2 scales_{0};  // For which the font and the style were made.
  std::unique_ptr<Texture> chequers_;
};

}  // namespace isomarch
