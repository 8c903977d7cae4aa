#include "app/cli/commands.hpp"
#include "app/cli/open_device.hpp"
#include "app/cli/progress.hpp"
#include "app/formats/video.hpp"
#include "app/jobs/names.hpp"
#include "app/system/interruption.hpp"
#include "app/system/memory.hpp"
#include "app/system/whole_file.hpp"
#include "scene/document/printable.hpp"

#include <fmt/core.h>

namespace isomarch {

int fingerprint_command(const Options& options, const RenderOptions& rendering) {
  rendering.check();
  const SceneFile scene(options.scene(), options.read);
  const Job job = rendering.plan(options, scene);
  Fingerprint fingerprint = fingerprint_of(scene, job, options.read.time);
  if (!job.frames.empty()) {
    fingerprint.fields["--frames"] = fmt::format("{}..{}", job.frames.front().number, job.frames.back().number);
  }
  fmt::print("{}\n", printable(fingerprint.to_text()));
  return 0;
}

void render_command(const Options& options, const RenderOptions& rendering) {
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
    // Faulting each frame's buffers in again would take as long as encoding them.
    if (job.frames.size() > 1) keep_freed_memory();
    if (is_video(job.output)) renderer.wait();  // Drivers change the environment, which starting a child reads.
    const JobHost host{
        .renderer = [&](size_t lane) -> Renderer& { return display.follow(renderer.get(lane), &interrupted); },
        .on_progress =
            [&](double done, size_t total) {
              if (done > 0) have_work_to_save();
              display.show(done, total);
            },
        .on_news = std::bind_front(&ProgressDisplay::news, &display),
        .on_warning = std::bind_front(&ProgressDisplay::warning, &display),
        .cancel = interrupted};
    // The files are safe, and closing a GPU's driver in good order takes longer than a small render.
    if (run_job(scene, job, host)) std::quick_exit(0);
  } catch (const SceneError&) {
    if (!interrupted) throw;
  }
  display.warning(is_stream(rendering.output) ? "interrupted"
                                              : "interrupted; add --resume to the same command to go on");
  die_of_interruption();
}

}  // namespace isomarch
