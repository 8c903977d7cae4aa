#include "app/viewer/saver.hpp"

#include "app/formats/png.hpp"
#include "app/jobs/still.hpp"
#include "app/system/whole_file.hpp"

namespace isomarch {

using namespace std::chrono_literals;

void Saver::save(Picture picture, const std::filesystem::path& wanted) {
  saves_.push_back(std::async(std::launch::async, [picture = std::move(picture), wanted]() mutable {
    return std::optional(write_new_file(wanted, encode_png(std::move(picture))));
  }));
}

void Saver::render(const View& view, const std::filesystem::path& wanted) {
  if (render_.valid()) return;
  cancel_ = false;
  progress_ = 0;
  render_ = std::async(std::launch::async, [this, view, wanted] {
    Renderer renderer(Device(device_.info), device_.cells);
    renderer.watch_builds([this](int, double) { return !cancel_; });
    renderer.set_scene(view.scene);
    return render_still(
        renderer, view.shot, wanted,
        {.replace_nothing = true, .on_progress = [this](double done) { progress_ = done; }, .cancel = &cancel_});
  });
}

std::optional<double> Saver::render_progress() const {
  return render_.valid() ? std::optional(progress_.load()) : std::nullopt;
}

std::vector<Notice> Saver::take() {
  constexpr const char* cancelled = "The render was cancelled";
  std::vector<Notice> notices;
  const auto collect = [&](Outcome& outcome) {
    if (!outcome.valid() || outcome.wait_for(0s) != std::future_status::ready) return;
    try {
      const std::optional<std::filesystem::path> path = outcome.get();
      notices.push_back({path ? "Wrote " + absolute(*path).string() : cancelled});
    } catch (const BuildAbandoned&) {
      notices.push_back({cancelled});
    } catch (const std::exception& error) {
      notices.push_back({explain(error), true});
    }
  };
  std::ranges::for_each(saves_, collect);
  std::erase_if(saves_, [](const Outcome& outcome) { return !outcome.valid(); });
  collect(render_);
  return notices;
}

std::vector<Notice> Saver::finish() {
  for (const Outcome& outcome : saves_) outcome.wait();
  if (render_progress() == 1) render_.wait();
  cancel_render();
  return take();
}

}  // namespace isomarch
