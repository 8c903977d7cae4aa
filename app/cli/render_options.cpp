#include "app/cli/render_options.hpp"

#include "app/formats/canvas.hpp"
#include "app/formats/picture_file.hpp"
#include "app/formats/video.hpp"
#include "app/jobs/names.hpp"
#include "app/jobs/scene_feed.hpp"
#include "app/system/environment.hpp"
#include "scene/document/schema.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw UsageError(otherwise);
}

RenderSettings job_settings(const Options& options, const Scene& scene) {
  RenderSettings settings = options.override(scene.settings);
  // The few samples that smooth an edge would show a movement as that many ghosts.
  constexpr int samples_for_blur = 32;
  if (settings.samples == 0 && shutter_seconds(scene) > 0) {
    settings.samples = std::max(settings.sample_count(), samples_for_blur);
  }
  check_picture_size(settings.size);
  return settings;
}

Region chosen_region(const RenderOptions& rendering, const glm::ivec2& size) {
  if (const Share* band = std::get_if<Share>(&rendering.region)) {
    require(band->count <= size.y, fmt::format("--region: {} rows do not make {} bands", size.y, band->count));
    return grid_cell({{0, 0}, size}, {1, band->count}, {0, band->index});
  }
  const Region* region = std::get_if<Region>(&rendering.region);
  if (region == nullptr) return {};
  require(lies_within(*region, size), fmt::format("--region: it must lie within the picture of {}×{}", size.x, size.y));
  return *region;
}

std::vector<JobFrame> chosen_frames(const RenderOptions& rendering, const Scene& scene, double fps) {
  require(scene.animation || rendering.frames || !is_video(rendering.output),
          "a video needs the scene to have an `animation` with a `duration`, or --frames A..B");
  const int last = scene.animation ? scene.animation->frames() - 1 : 0;
  const FrameRange range = rendering.frames.value_or(FrameRange{0, last});
  require(!scene.animation || range.last <= last, fmt::format("--frames: the animation has frames 0..{}", last));
  const Share shard = rendering.shard.value_or(Share());
  require((range.last - range.first) / shard.count < limits::frames,
          fmt::format("the limit is {} frames a run; choose some with --frames", limits::frames));
  std::vector<JobFrame> frames;
  for (int number = range.first; number <= range.last; ++number) {
    if (number % shard.count == shard.index) frames.push_back({number, number / fps});
  }
  return frames;
}

}  // namespace

void RenderOptions::check() const {
  const bool stream = is_stream(output);
  require(stream || is_video(output) || is_exr(output) || extension_of(output) == ".png",
          fmt::format("-o: {} must end in .png, .exr, .mp4, .webm or .gif", quote(output.string())));
  require(!stream || !(is_video(output) || is_exr(output)), "-o: only PNG can go to a pipe or a device");
  require(output != "-" || !is_terminal(StandardStream::Output),
          "-o -: standard output is a terminal; redirect it, or name a file");
  require(!is_video(output) || !is_numbered(output), "-o: a video is one file, so its name takes no #");
  require(!has_time || !(frames || is_animation(output)), "--time picks one still; for a film use --frames A..B");
  require(!frames || frames->first == frames->last || is_animation(output),
          "--frames: several frames need a video, or #### in the name, as in -o frame####.png");
  require(!shard || is_numbered(output),
          "--shard divides numbered frames, as in -o frame####.png; to divide a still use --region I/N");
  require(layers.empty() || is_exr(output), "--layers: only an .exr file can hold them");
  require(keep_frames.empty() || is_video(output), "--keep-frames is for videos");
  require(keep_frames.empty() || (is_numbered(keep_frames) && extension_of(keep_frames) == ".png"),
          "--keep-frames: expected numbered PNG files, such as frames/####.png");
  require(!resume || !stream, "--resume: a pipe or a device has no checkpoint");
}

Job RenderOptions::plan(const Options& options, const SceneFile& file) const {
  const Scene& scene = *file.first();
  const RenderSettings first = job_settings(options, scene);
  Job job;
  job.output = output;
  job.video_frames = keep_frames;
  job.fps = scene.animation ? scene.animation->fps
                            : find_type(Family::Animation, "animation")->find("fps")->fallback.number();
  job.frames = frames || is_animation(output) ? chosen_frames(*this, scene, job.fps)
                                              : std::vector{JobFrame{0, options.read.time}};
  for (const JobFrame& frame : job.frames) {
    for (const auto& pattern : {output, keep_frames}) protect_inputs(file, numbered(pattern, frame.number));
  }
  job.settings = [&options, first](const RenderSettings& of_frame) {
    RenderSettings settings = options.override(of_frame);
    settings.size = first.size;
    settings.mode = first.mode;
    settings.samples = first.samples;
    return settings;
  };
  job.region = chosen_region(*this, first.size);
  for (const LayerFormat& format : layer_formats()) {
    const bool wanted = format.layer == Layer::Color ? is_exr(output) : std::ranges::count(layers, format.layer) > 0;
    if (wanted) job.layers.push_back(format.layer);
  }
  require(job.layers.size() <= 1 || first.mode == Mode::Path, "--layers: they need --mode path");
  job.time_limit = time_limit;
  job.skip_existing = skip_existing;
  job.resume = resume;
  job.checkpoint_seconds = checkpoint_seconds;
  return job;
}

void protect_inputs(const SceneFile& file, const std::filesystem::path& output) {
  if (!file.reads(output)) return;
  throw UsageError(fmt::format("{} is the scene itself or one of its inputs; choose another output", output.string()));
}

}  // namespace isomarch
