#pragma once

#include "app/viewer/state.hpp"

#include <span>

namespace isomarch {

/// Something that the user can do. One list drives the keys, the panel's buttons and the help.
struct Action {
  std::string_view keys;  // As the help shows them.
  std::string_view description;
  /// What it takes to type, so that the help is true on every keyboard layout, …
  std::string_view characters{};
  /// … or GLFW's number of a key that types none.
  int key = 0;
  /// Null for what the mouse does, and for keys that are held.
  void (*perform)(ViewerState&) = nullptr;
  bool needs_scene = true;
};

std::span<const Action> actions();

/// The action of a character, in lower case. Null if it has none.
const Action* action_for_character(int character);
const Action* action_for_key(int key);
/// Does nothing with a null action, or one that lacks its scene.
void perform(const Action* action, ViewerState& state);

}  // namespace isomarch
