#include "app/viewer/input.hpp"

#include "app/viewer/actions.hpp"
#include "app/viewer/navigation.hpp"

#include <GLFW/glfw3.h>

#include <cctype>
#include <utility>

namespace isomarch {
namespace {

/// How far a hand may slip in a click, in the panel's units.
constexpr double slip = 4;

}  // namespace

bool Input::is_on_picture(const Vec2& cursor) const { return state_.live.scene() && !interface_.covers(cursor); }

bool Input::handle(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Move:
      return move(event.cursor);
    case Event::Kind::Press:
      if (drag_ || !is_on_picture(event.cursor)) break;
      drag_ = {event.code, event.code != GLFW_MOUSE_BUTTON_LEFT || (event.modifiers & GLFW_MOD_SHIFT) != 0,
               event.cursor};
      break;
    case Event::Kind::Release:
      release(event);
      break;
    case Event::Kind::Scroll:
      if (!is_on_picture(event.cursor)) break;
      scroll(event);
      return false;
    case Event::Kind::Key:
      press_key(event);
      break;
    case Event::Kind::Character:
      if (!interface_.is_typing() && event.code < 128) perform(action_for_character(std::tolower(event.code)), state_);
      break;
    case Event::Kind::Drop:
      state_.open(event.path);
      break;
    case Event::Kind::Refresh:
      break;
  }
  return true;
}

bool Input::move(const Vec2& cursor) {
  if (!drag_) {
    const bool on_picture = is_on_picture(cursor) && !interface_.is_held();
    return !std::exchange(was_on_picture_, on_picture) || !on_picture;
  }
  drag_->has_moved |= distance(cursor, drag_->last) > slip * state_.scale();
  if (!drag_->has_moved) return false;
  const Vec2 drag = (cursor - std::exchange(drag_->last, cursor)) / state_.picture_area().y;
  state_.live.set_camera((drag_->pans ? panned : orbited)(state_.camera(), drag));
  return false;
}

void Input::release(const Event& event) {
  constexpr double double_click_seconds = 0.4;
  if (!drag_ || drag_->button != event.code) return;
  if (std::exchange(drag_, std::nullopt)->has_moved || event.code != GLFW_MOUSE_BUTTON_LEFT) return;
  const bool twice = seconds_since(last_click_time_) < double_click_seconds &&
                     distance(event.cursor, last_click_) <= slip * state_.scale();
  last_click_ = event.cursor;
  last_click_time_ = twice ? Clock::time_point() : Clock::now();
  state_.painter.ask({event.cursor * state_.window.pixels_per_unit() + 0.5, twice});
}

void Input::scroll(const Event& event) {
  constexpr double factor_per_notch = 0.87;
  const Vec2 area = state_.picture_area();
  state_.live.set_camera(
      zoomed(state_.camera(), std::pow(factor_per_notch, event.notches), (event.cursor - area / 2.0) / area.y));
}

void Input::press_key(const Event& event) {
  if (interface_.is_typing()) return;
  if ((event.modifiers & GLFW_MOD_CONTROL) != 0) {
    const char* name = event.code == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(event.code, 0);
    state_.closing |= name != nullptr && name == std::string_view("q");
  } else if ((event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
    perform(action_for_key(event.code), state_);
  }
}

bool Input::fly(double seconds) {
  const Window& window = state_.window;
  const auto axis = [&](int less, int more) { return window.is_down(more) - window.is_down(less); };
  const auto either = [&](int left, int right) { return window.is_down(left) || window.is_down(right); };
  const Vec3 direction(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E), axis(GLFW_KEY_S, GLFW_KEY_W));
  if (direction == Vec3(0) || !state_.live.scene() || interface_.is_typing() ||
      either(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL)) {
    return false;
  }
  const double speed = either(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT) ? 2 : 0.5;
  state_.live.set_camera(flown(state_.camera(), direction * speed * seconds));
  return true;
}

}  // namespace isomarch
