#include "app/viewer/bench.hpp"

#include "app/system/environment.hpp"
#include "app/system/whole_file.hpp"
#include "app/viewer/navigation.hpp"
#include "app/viewer/viewer.hpp"
#include "scene/assets/text_file.hpp"
#include "scene/document/printable.hpp"

#include <fmt/core.h>

#include <cctype>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

template <class Condition>
void step_until(Viewer& viewer, Condition done) {
  const ViewerState& state = viewer.state();
  while (!done()) {
    if (state.closing || state.window.should_close()) throw std::runtime_error("the window was closed");
    if (!state.error().empty()) throw std::runtime_error(state.error());
    viewer.step();
  }
}

void settle(Viewer& viewer) {
  step_until(viewer, [&] { return viewer.is_current() && viewer.state().painting.finished; });
}

/// Makes a change for each painting, as a hand that drags would, and says how the paintings came.
template <class Change>
std::string time_drag(Viewer& viewer, Change change) {
  constexpr double warm_up_seconds = 0.3;
  constexpr double timed_seconds = 1.5;
  const Painting& painting = viewer.state().painting;
  int changes = 0;
  const auto next_painting = [&] {
    change(changes++);
    step_until(viewer, [&] { return viewer.is_current(); });
  };
  next_painting();  // It may have to compile.
  for (const Clock::time_point start = Clock::now(); seconds_since(start) < warm_up_seconds;) next_painting();

  const Clock::time_point start = Clock::now();
  int paintings = 0;
  double rendering = 0;
  glm::ivec2 smallest = painting.view_size;
  Mode roughest = painting.mode;
  for (; seconds_since(start) < timed_seconds; ++paintings) {
    next_painting();
    rendering += painting.milliseconds;
    smallest = glm::min(smallest, painting.texture->size());
    roughest = std::max(roughest, painting.mode);
  }
  const double seconds = seconds_since(start) / paintings;
  return fmt::format("{:.1f} frames a second, {:.2f} ms each ({:.2f} ms to render), in {} at {}x{}{}", 1 / seconds,
                     1000 * seconds, rendering / paintings, mode_names.at(static_cast<size_t>(roughest)), smallest.x,
                     smallest.y, smallest == painting.view_size ? "" : " or more");
}

std::string time_orbit(Viewer& viewer) {
  ViewerState& state = viewer.state();
  const Camera start = state.camera();
  std::string figures = time_drag(viewer, [&](int step) { state.live.set_camera(orbited(start, {0.01 * step, 0})); });
  state.live.return_to_file_camera();
  return figures;
}

std::string time_slider(Viewer& viewer) {
  LiveScene& live = viewer.state().live;
  const auto found = std::ranges::find_if(live.parameters(), [](const Parameter& parameter) {
    return parameter.least && parameter.most && parameter.step.value_or(0) <= *parameter.most - *parameter.least &&
           *parameter.least < *parameter.most;
  });
  if (found == live.parameters().end()) return "the scene has none";
  const size_t index = found - live.parameters().begin();
  const double start = found->value.number();
  // Back and forth by the least that counts, so that the scene stays as heavy as it is.
  const double nudge = found->step.value_or((*found->most - *found->least) / 100);
  const double other = start + nudge <= *found->most ? start + nudge : start - nudge;
  return time_drag(viewer, [&](int step) { live.set_parameter(index, step % 2 == 0 ? other : start); });
}

/// Copies of files in a folder of their own, in which relative paths between them still hold.
class ScratchCopy {
 public:
  ScratchCopy() : root_(make_temporary_folder("isomarch-bench-")) {}
  ~ScratchCopy() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  const fs::path& root() const { return root_; }

  fs::path add(const fs::path& file) const {
    fs::path copy = root_ / absolute(file).lexically_normal().relative_path();
    create_directories(copy.parent_path());
    if (exists(file) && !exists(copy)) {
      copy_file(file, copy);
      permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    }
    return copy;
  }

 private:
  fs::path root_;
};

/// Where a digit can be added to the last fraction in the text, to change it a little. Without one, the text's end.
size_t end_of_last_fraction(const std::string& text) {
  for (size_t dot = text.rfind('.'); dot != std::string::npos && dot > 0; dot = text.rfind('.', dot - 1)) {
    const size_t end = text.find_first_not_of("0123456789", dot + 1);
    if (text.find_first_of("123456789", dot) < end && end != std::string::npos) return end;
  }
  return text.size();
}

std::string time_saving(Viewer& viewer) {
  constexpr int saves = 9;
  ViewerState& state = viewer.state();
  if (state.live.path().empty()) return "the scene has no file";
  const ScratchCopy scratch;
  for (const fs::path& file : state.live.good().files) scratch.add(file);
  const fs::path copy = scratch.add(state.live.path());
  const std::string text = read_text_file(copy);
  const size_t place = end_of_last_fraction(text);
  ReadOptions read = state.options.read;
  read.allowed_folders.push_back(scratch.root());
  state.live.open(copy, read);

  std::vector<double> times;
  for (int save = 1; save <= saves; ++save) {
    step_until(viewer, [&] { return viewer.is_current(); });
    // A person's saves are far apart, and fall anywhere between two looks of the watcher.
    std::this_thread::sleep_for(std::chrono::milliseconds(50 + 3 * save));
    step_until(viewer, [&] { return viewer.is_current(); });
    const ScenePtr before = state.live.scene();
    write_whole_file(copy, std::string(text).insert(place, place < text.size() ? fmt::format("00{}", save) : "\n"));
    const Clock::time_point start = Clock::now();
    step_until(viewer, [&] { return state.live.scene() != before && viewer.is_current(); });
    viewer.draw();
    times.push_back(1000 * seconds_since(start));
  }
  std::ranges::sort(times);
  return fmt::format("{:.1f} ms to the new picture (the median of {}; the slowest {:.1f} ms)", times[saves / 2], saves,
                     times.back());
}

}  // namespace

void run_viewer_bench(ViewerOptions options) {
  Viewer viewer(std::move(options));
  ViewerState& state = viewer.state();
  state.panel_shown = false;
  state.window.set_vsync(false);
  state.window.resize(Vec2(state.options.size) / state.window.pixels_per_unit());
  state.window.show();
  settle(viewer);
  fmt::print("scene    {}\ndevice   {}\ndisplay  {}\n", printable_name(state.scene_name()),
             state.options.device.info.name, display_text(state.painting));
  fmt::print("orbit    {}\n", time_orbit(viewer));
  fmt::print("slider   {}\n", time_slider(viewer));
  fmt::print("save     {}\n", time_saving(viewer));
}

}  // namespace isomarch
