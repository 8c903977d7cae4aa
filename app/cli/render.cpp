#include "app/cli/commands.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/open_device.hpp"
#include "app/cli/progress.hpp"
#include "app/output/names.hpp"
#include "app/output/whole_file.hpp"

#include <fmt/core.h>

namespace isomarch {

int render_command(const Options& options, const RenderOptions& rendering) {
  rendering.check();
  if (!rendering.skip_existing && !is_numbered(rendering.output)) check_writable(rendering.output);
  const std::atomic<bool>& interrupted = catch_interruptions();
  PendingRenderer renderer(options);
  ProgressDisplay display(options.quiet);
  try {
    ReadOptions read = options.read;
    read.cancel = &interrupted;
    const SceneFile scene(options.scene(), read);
    const Job job = rendering.plan(options, scene);
    if (job.frames.empty()) display.news("No frame falls to this shard");
    const JobHost host{.renderer = std::bind_front(&PendingRenderer::get, &renderer),
                       .on_progress = std::bind_front(&ProgressDisplay::show, &display),
                       .on_news = std::bind_front(&ProgressDisplay::news, &display),
                       .on_warning = std::bind_front(&ProgressDisplay::warning, &display),
                       .cancel = interrupted};
    if (run_job(scene, job, host)) return 0;
  } catch (const SceneError&) {
    if (!interrupted) throw;
  }
  display.warning(is_stream(rendering.output) ? "interrupted"
                                              : "interrupted; add --resume to the same command to go on");
  die_of_interruption();
}

}  // namespace isomarch
