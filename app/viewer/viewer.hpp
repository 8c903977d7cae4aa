#pragma once

#include "app/viewer/input.hpp"

namespace isomarch {

/// The window's loop, which only ever waits for events. Three other threads watch files, load and render:
///
///     FileWatcher → Loader → LiveScene + Input → Painter → Interface
class Viewer {
 public:
  /// Throws NoDisplay. The window stays hidden until `show`.
  explicit Viewer(ViewerOptions options);

  ViewerState& state() { return state_; }
  /// Sizes the window for a picture of the size that the options give, as far as the screen allows.
  void show();
  /// Hands the present view to the painter, draws what has changed, sleeps until there is news, and takes it in.
  void step();
  /// Draws the window if anything has changed.
  void draw();
  /// Whether the painting in hand shows all that has been asked for, at any quality.
  bool is_current();
  /// Steps until the user closes the window.
  void run();

 private:
  void submit_view();
  double seconds_to_sleep() const;
  void take_news();
  void take_click(const ClickResult& result);
  void report(const Notice& notice) const;
  std::string activity() const;

  ViewerState state_;
  Interface interface_;
  Input input_;
  int view_number_ = 0;
  int warned_edition_ = -1;
  /// ImGui lays out one frame late, so a change takes several.
  int draws_due_ = 1;
  std::optional<Clock::time_point> settle_at_;
  bool flying_ = false;
  Clock::time_point last_step_ = Clock::now();
  std::string activity_, reported_error_;
};

/// Opens the window, and returns when it has been closed. If a driver is still compiling then, which nothing can
/// interrupt, it ends the process instead. Throws NoDisplay.
void run_viewer(ViewerOptions options);

}  // namespace isomarch
