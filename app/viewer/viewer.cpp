#include "app/viewer/viewer.hpp"

#include "app/viewer/navigation.hpp"
#include "scene/document/printable.hpp"

#include <fmt/core.h>

#include <utility>

namespace isomarch {
namespace {

constexpr int draws_to_settle = 3;

}  // namespace

Viewer::Viewer(ViewerOptions options) : state_(std::move(options)), interface_(state_), input_(state_, interface_) {}

void Viewer::show() {
  const Vec2 wanted = (Vec2(state_.options.size) + Vec2(ViewerState::panel_width, 0)) * state_.scale();
  state_.window.resize(glm::min(glm::ivec2(glm::round(wanted)), state_.window.largest_size()));
  state_.window.show();
}

void Viewer::submit_view() {
  if (!state_.live.scene() || state_.window.minimised()) return;
  view_number_ = state_.painter.show({state_.live.scene(), state_.shot()});
}

bool Viewer::is_current() {
  submit_view();
  return !state_.live.loading() && state_.painting.texture && state_.painting.view_number == view_number_;
}

void Viewer::draw() {
  state_.window.set_title(
      fmt::format("{}{} - Isomarch", state_.scene_name(), state_.error().empty() ? "" : " (error)"));
  if (draws_due_ == 0) return;
  --draws_due_;
  if (!state_.window.minimised()) interface_.draw(activity_);
}

double Viewer::seconds_to_sleep() const {
  if (draws_due_ > 0) return 0;
  if (state_.window.minimised()) return infinity;
  if (flying_ || state_.live.timeline().playing()) return 0.004;
  const bool painting = state_.render_error.empty() && state_.live.scene() &&
                        (state_.painting.view_number != view_number_ || !state_.painting.finished);
  return painting || state_.live.loading() || state_.saver.busy() || state_.notice || settle_at_ ? 0.1 : infinity;
}

void Viewer::step() {
  // The painter works on the next picture while this thread draws the last.
  submit_view();
  draw();
  submit_view();  // The panel may have changed it.
  const bool was_playing = state_.live.timeline().playing();
  const double sleep = seconds_to_sleep();
  for (const Event& event : state_.window.wait(sleep)) {
    if (input_.handle(event)) draws_due_ = draws_to_settle;
  }
  // Time that passed before a key went down moves nothing.
  const double seconds = seconds_since(std::exchange(last_step_, Clock::now()));
  flying_ = input_.fly(flying_ ? seconds : 0);
  const int edition = state_.live.good().edition;
  const bool has_loaded = state_.live.update(was_playing && sleep < infinity ? seconds : 0);
  if (state_.live.good().edition != edition) state_.selection.reset();  // Its facts may no longer hold.
  // A new scene may bring new controls. They get their extra draws once scenes have stopped coming.
  if (has_loaded) settle_at_ = Clock::now() + std::chrono::milliseconds(100);
  if (settle_at_ && Clock::now() > *settle_at_) {
    settle_at_.reset();
    draws_due_ = draws_to_settle;
  }
  take_news();
}

void Viewer::take_news() {
  Painter::News news = state_.painter.take();
  if (news.painting) {
    state_.painting = std::move(*news.painting);
    state_.render_error.clear();
  }
  if (news.painting || state_.saver.busy()) draws_due_ = std::max(draws_due_, 1);
  if (news.error) state_.render_error = *news.error;
  for (const ClickResult& click : news.clicks) take_click(click);
  std::vector<Notice> notices = state_.saver.take();
  // An animation or a slider brings the same warning again and again, with other numbers.
  const int edition = state_.live.good().edition;
  if (news.warning && std::exchange(warned_edition_, edition) != edition) notices.push_back({*news.warning, true});
  for (const Notice& notice : notices) {
    report(notice);
    state_.notify(notice);
  }

  const bool notice_ended = state_.notice && Clock::now() > state_.notice_ends;
  if (notice_ended) state_.notice.reset();
  const bool error_changed = std::exchange(reported_error_, state_.error()) != state_.error();
  if (error_changed && !reported_error_.empty()) report({reported_error_, true});
  const std::string last_activity = std::exchange(activity_, activity());
  if (notice_ended || error_changed || last_activity != activity_ || !notices.empty() || !news.clicks.empty()) {
    draws_due_ = draws_to_settle;
  }
}

void Viewer::take_click(const ClickResult& result) {
  state_.selection = result.position ? std::optional(result.object) : std::nullopt;
  if (!result.position) return;
  Camera camera = state_.camera();
  if (result.click.twice) camera = pivoted(camera, *result.position);
  if (camera.aperture > 0) camera = focused(camera, *result.position);
  if (camera != state_.camera()) state_.live.set_camera(camera);
}

void Viewer::report(const Notice& notice) const {
  if (notice.is_error || !state_.options.quiet) fmt::print(stderr, "{}\n", printable(notice.text));
}

std::string Viewer::activity() const {
  constexpr double noticeable = 0.3;
  if (state_.painter.preparing()) return "Preparing the kernels and the scene…";
  return state_.live.seconds_loading() > noticeable ? "Loading " + state_.scene_name() + "…" : "";
}

void Viewer::run() {
  while (!state_.closing && !state_.window.should_close()) step();
  state_.window.hide();
  for (const Notice& notice : state_.saver.finish()) report(notice);
}

void run_viewer(ViewerOptions options) {
  std::jthread deadline;  // It outlives the viewer, which waits for its threads.
  Viewer viewer(std::move(options));
  viewer.show();
  viewer.run();
  deadline = std::jthread([](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(300), [] { return false; });
    if (!stop.stop_requested()) std::_Exit(0);
  });
}

}  // namespace isomarch
