#include "app/cli/commands.hpp"
#include "app/cli/open_device.hpp"
#include "app/cli/progress.hpp"
#include "app/jobs/still.hpp"
#include "app/viewer/bench.hpp"
#include "app/viewer/viewer.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

ViewerOptions viewer_options(const Options& options, const ViewOptions& viewing) {
  return {.scene = options.scene(),
          .read = options.read,
          .override = [&options](const RenderSettings& settings) { return options.override(settings); },
          .device = {choose_device(options.device), {.prune = !options.no_prune}, !viewing.no_interop},
          .size = options.size.value_or(ViewerOptions().size),
          .quiet = options.quiet};
}

void render_without_display(const Options& options, const NoDisplay& cause) {
  const ScenePtr scene = load_scene(options.scene(), options.read);
  if (!options.quiet) fmt::print(stderr, "There is no display to open a window on ({})\n", cause.what());
  Renderer renderer = open_renderer(options);
  renderer.set_scene(scene);
  ProgressDisplay progress(options.quiet);
  const auto written = render_still(
      progress.follow(renderer), Shot::of(*scene, options.override(scene->settings)), picture_name(options.scene()),
      {.replace_nothing = true, .on_progress = [&](double done) { progress.show(done, 1); }});
  progress.news("Wrote " + absolute(written.value()).string());
}

}  // namespace

int view_command(const Options& options, const ViewOptions& viewing) {
  // The window waits for a broken scene to be mended, but a mistyped name is better answered at once.
  if (!options.scene().empty() && !is_regular_file(options.scene())) read_source(options.scene());
  try {
    (viewing.bench ? run_viewer_bench : run_viewer)(viewer_options(options, viewing));
  } catch (const NoDisplay& cause) {
    if (viewing.bench) throw std::runtime_error(fmt::format("--bench needs a display ({})", cause.what()));
    render_without_display(options, cause);
  }
  return 0;
}

}  // namespace isomarch
