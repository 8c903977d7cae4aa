#pragma once

#include "app/render/renderer.hpp"
#include "app/system/clock.hpp"

#include <optional>
#include <string>

namespace isomarch {

/// Tells standard error how a render is going: by a bar on a terminal, and by a plain line now and then elsewhere.
/// It never throws, so that losing the terminal loses no picture.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(bool quiet);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { erase_bar(); }

  /// Shows its long builds, until `cancel` abandons them, and its first warning. `cancel` may be null.
  Renderer& follow(Renderer& renderer, const std::atomic<bool>* cancel = nullptr);
  void show(double frames_done, size_t frames);
  void news(const std::string& line);
  /// Even when quiet.
  void warning(const std::string& line);

 private:
  void show_build(int step, double fraction);
  /// Whether it is time for a new line, this long after the start.
  bool is_due(double elapsed) const;
  void draw(double fraction, const std::string& text);
  void erase_bar();

  bool quiet_;
  bool on_terminal_;
  bool bar_is_up_ = false;
  /// The speed is measured from the first call, which leaves out compiling and resumed work.
  std::optional<double> first_fraction_;
  Clock::time_point start_, build_start_, shown_ = Clock::now();
  double build_progress_ = infinity;  // Steps and their fraction.
  bool warned_ = false;
};

}  // namespace isomarch
