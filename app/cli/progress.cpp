#include "app/cli/progress.hpp"

#include "app/system/environment.hpp"
#include "scene/document/printable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace isomarch {
namespace {

void print(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string clock_time(double seconds) {
  const long whole = std::lround(std::ceil(seconds));
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// No wider than the terminal, since a line that wraps cannot be redrawn.
std::string with_bar(double fraction, const std::string& text) {
  const int columns = terminal_columns(StandardStream::Error).value_or(80);
  const int width = std::min(columns - static_cast<int>(text.size()) - 4, 30);
  if (width < 5) return text.substr(0, columns - 1);
  return fmt::format("[{:-<{}}] {}", std::string(std::lround(fraction * width), '#'), width, text);
}

}  // namespace

ProgressDisplay::ProgressDisplay(bool quiet) : quiet_(quiet), on_terminal_(is_terminal(StandardStream::Error)) {}

Renderer& ProgressDisplay::follow(Renderer& renderer, const std::atomic<bool>* cancel) {
  renderer.watch_builds([this, cancel](int step, double fraction) {
    show_build(step, fraction);
    return cancel == nullptr || !*cancel;
  });
  renderer.on_warning([this](const std::string& text) {
    if (!std::exchange(warned_, true)) warning(text);
  });
  return renderer;
}

void ProgressDisplay::show_build(int step, double fraction) {
  constexpr double noticeable = 0.5;
  if (std::exchange(build_progress_, step + fraction) >= step + fraction) build_start_ = Clock::now();
  const double elapsed = seconds_since(build_start_);
  if (elapsed < noticeable || !is_due(elapsed)) return;
  draw(fraction, fmt::format("Building cells, step {}: {:.0f}%", step, std::floor(100 * fraction)));
}

void ProgressDisplay::show(double frames_done, size_t frames) {
  const double fraction = frames_done / static_cast<double>(frames);
  if (!first_fraction_) {
    first_fraction_ = fraction;
    start_ = shown_ = Clock::now();
  }
  const double elapsed = seconds_since(start_);
  if (fraction <= *first_fraction_ || !is_due(elapsed)) return;
  const std::string count = frames > 1 ? fmt::format(", {:.0f} of {} frames", std::floor(frames_done), frames) : "";
  draw(fraction, fmt::format("{:.0f}%{}, {} left", std::floor(100 * fraction), count,
                             clock_time(elapsed * (1 - fraction) / (fraction - *first_fraction_))));
}

bool ProgressDisplay::is_due(double elapsed) const {
  return !quiet_ && seconds_since(shown_) >= (on_terminal_ ? 0.1 : std::clamp(elapsed / 4, 1.0, 60.0));
}

void ProgressDisplay::draw(double fraction, const std::string& text) {
  shown_ = Clock::now();
  print(on_terminal_ ? fmt::format("\r{}\033[K", with_bar(fraction, text)) : text + '\n');
  bar_is_up_ = on_terminal_;
}

void ProgressDisplay::erase_bar() {
  if (bar_is_up_) print("\r\033[K");
  bar_is_up_ = false;
}

void ProgressDisplay::news(const std::string& line) {
  erase_bar();
  if (!quiet_) print(printable_name(line) + '\n');
}

void ProgressDisplay::warning(const std::string& line) {
  erase_bar();
  print("isomarch: " + printable(line) + '\n');
}

}  // namespace isomarch
