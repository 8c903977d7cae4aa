#include "app/viewer/painter.hpp"

#include "app/render/environment_map.hpp"

#include <fmt/core.h>

#include <utility>

namespace isomarch {

using namespace std::chrono_literals;

std::string display_text(const Painting& painting) {
  return painting.obstacle.empty() ? "shared texture" : "read-back: " + painting.obstacle;
}

Painter::Painter(const Window& window, DeviceChoice device)
    : device_(std::move(device)), thread_([this, &window](const std::stop_token& stop) { run(stop, window); }) {}

int Painter::show(const View& view) {
  const std::scoped_lock lock(mutex_);
  if (view != wanted_) {
    wanted_ = view;
    ++wanted_number_;
    asked_.notify_one();
  }
  return wanted_number_;
}

void Painter::ask(const Click& click) {
  const std::scoped_lock lock(mutex_);
  clicks_.push_back(click);
  asked_.notify_one();
}

Painter::News Painter::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, {});
}

bool Painter::preparing() const { return preparing_since_.load() < Clock::now() - 400ms; }

void Painter::run(const std::stop_token& stop, const Window& window) {
  const auto context = window.borrow_context();
  while (!stop.stop_requested()) {
    try {
      work(stop);
    } catch (const BuildAbandoned&) {
      renderer_->set_scene(nullptr);
      refining_ = false;
    } catch (const std::exception& error) {
      // A lost device stays lost, so the next view starts with a new context.
      renderer_.reset();
      refining_ = false;
      preparing_since_ = Clock::time_point::max();
      const std::scoped_lock lock(mutex_);
      news_.error = explain(error);
      Window::wake();
    }
  }
  renderer_.reset();
  presenter_.reset();
}

void Painter::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto is_new = [this] { return wanted_number_ != view_number_; };
  const auto is_asked = [&] { return is_new() || !clicks_.empty(); };
  if (refining_) {
    asked_.wait_until(lock, stop, refine_at_, is_asked);
  } else {
    asked_.wait(lock, stop, is_asked);
  }
  if (stop.stop_requested()) return;
  const std::optional<View> view = is_new() ? std::optional(wanted_) : std::nullopt;
  const std::vector<Click> clicks = std::exchange(clicks_, {});
  view_number_ = wanted_number_;
  lock.unlock();

  preparing_since_ = Clock::now();
  if (view) take_up(*view, stop);
  for (const Click& click : clicks) answer(click);
  if (!view && clicks.empty()) refine();
  preparing_since_ = Clock::time_point::max();
}

void Painter::open_renderer(const std::stop_token& stop) {
  renderer_.emplace(presenter_.emplace(device_.info, device_.try_sharing).device(), device_.cells);
  // A quick build is finished even so, or a slider that keeps moving would never get a picture.
  renderer_->watch_builds([this, stop](int, double) {
    const std::scoped_lock lock(mutex_);
    const bool outdated = wanted_.scene != view_.scene && preparing_since_.load() < Clock::now() - 2s;
    return !stop.stop_requested() && !outdated;
  });
  renderer_->on_warning([this](const std::string& text) {
    const std::scoped_lock lock(mutex_);
    news_.warning = text;
  });
}

void Painter::take_up(const View& view, const std::stop_token& stop) {
  // A launch that refines would hold up the next painting of a drag.
  constexpr auto rest = 80ms;
  if (!renderer_) open_renderer(stop);
  const Clock::time_point start = Clock::now();
  Shot exposed = shot_;
  exposed.settings.exposure = view.shot.settings.exposure;
  const bool same_scene = renderer_->scene() == view.scene;
  view_ = view;
  resting_shot_ = Governor::resting_shot(view.shot, Film::most_pixels(device_.info, view.shot.settings.mode));
  if (same_scene && exposed == resting_shot_ && !shot_.is_one_shot() && renderer_->progress().samples > 0) {
    shot_ = exposed;
    renderer_->set_exposure(exposed.settings.exposure);
    return publish();
  }

  if (!same_scene) renderer_->set_scene(view.scene);
  begin(governor_.moving_shot(resting_shot_));
  while (renderer_->progress().samples == 0) {
    if (stop.stop_requested()) return;
    renderer_->advance(1);
    // The view has become far heavier than the governor knew.
    const size_t pixels_done = static_cast<size_t>(renderer_->progress().rows_ahead) * shot_.settings.size.x;
    if (pixels_done == 0 || device_seconds() < 10 * Governor::painting_seconds) continue;
    governor_.record(shot_.settings.mode, pixels_done, device_seconds());
    const Shot lighter = governor_.moving_shot(resting_shot_);
    if (lighter.settings.mode != shot_.settings.mode || 2 * lighter.settings.size.x <= shot_.settings.size.x) {
      begin(lighter);
    }
  }
  publish(start);
  refine_at_ = Clock::now() + rest;
}

void Painter::begin(const Shot& shot) {
  shot_ = shot;
  renderer_->begin(shot);
  begun_ = Clock::now();
  publish_at_ = begun_;
}

void Painter::refine() {
  if (shot_ != resting_shot_) begin(resting_shot_);
  // Doubling gives the early pictures, which gain the most, soon.
  renderer_->advance(std::max(1, 2 * renderer_->progress().samples));
  if (renderer_->finished() || (renderer_->progress().samples > 0 && Clock::now() >= publish_at_)) publish();
}

double Painter::device_seconds() const {
  // The wall clock would count a driver's late compiling, but some drivers have no other.
  const double milliseconds = renderer_->trace_milliseconds();
  return milliseconds > 0 ? milliseconds / 1000 : seconds_since(begun_);
}

std::string Painter::shortage() const {
  if (resting_shot_ == view_.shot) return environment_warning(*view_.scene, view_.shot, device_.info);
  const glm::ivec2 size = resting_shot_.settings.size;
  return fmt::format("the view is drawn at {}×{} to fit the device's memory", size.x, size.y);
}

void Painter::publish(std::optional<Clock::time_point> taken_up) {
  const Clock::time_point start = Clock::now();
  preparing_since_ = Clock::time_point::max();
  auto texture = presenter_->present(*renderer_, shot_.settings.size);
  if (taken_up) painting_milliseconds_ = 1000 * seconds_since(*taken_up);
  Painting painting{.texture = std::move(texture),
                    .view_number = view_number_,
                    .view_size = view_.shot.settings.size,
                    .transparent = shot_.settings.transparent || shot_.settings.mode >= Mode::Normal,
                    .mode = shot_.settings.mode,
                    .samples = renderer_->progress().samples,
                    .finished = shot_ == resting_shot_ && renderer_->finished(),
                    .milliseconds = painting_milliseconds_,
                    .obstacle = presenter_->obstacle(),
                    .shortage = shortage()};
  refining_ = !painting.finished;
  if (renderer_->progress() == Progress{1, 0}) {
    governor_.record(painting.mode, shot_.film_region().pixels(), device_seconds());
  }
  // Denoising and showing may take a fifth of the time.
  publish_at_ = Clock::now() + std::clamp<Clock::duration>(4 * (Clock::now() - start), 30ms, 3s);

  const std::scoped_lock lock(mutex_);
  news_.painting = std::move(painting);
  news_.error.reset();
  Window::wake();
}

void Painter::answer(const Click& click) {
  if (!renderer_ || !renderer_->scene()) return;
  ClickResult result{click};
  if (const std::optional<Picked> picked = renderer_->pick(view_.shot, click.pixel)) {
    result = {click, picked->position, facts_of(*picked->origin)};
  }
  const std::scoped_lock lock(mutex_);
  news_.clicks.push_back(std::move(result));
  Window::wake();
}

}  // namespace isomarch
