#include "app/output/job.hpp"

#include "app/output/checkpoint.hpp"
#include "app/output/checksum.hpp"
#include "app/output/frame_writer.hpp"
#include "app/output/names.hpp"
#include "app/output/picture_file.hpp"
#include "app/output/scene_feed.hpp"
#include "scene/clock.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

namespace fs = std::filesystem;
std::string counted(size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Where a video's frames wait until it is whole. However the job ends, a folder without frames does not stay.
struct FrameFolder {
  fs::path path;
  Checkpoint stamp;

  ~FrameFolder() {
    std::error_code ignored;
    if (std::distance(fs::directory_iterator(path, ignored), {}) > 1) return;
    stamp.remove();
    fs::remove(path, ignored);
  }
};

class Run {
 public:
  Run(const SceneFile& scene, const Job& job, const JobHost& host)
      : scene_(scene),
        job_(job),
        host_(host),
        settings_(job.settings(scene.first()->settings)),
        region_(Shot{{}, settings_, job.region}.film_region()) {}

  bool make_pictures();
  bool make_video();

 private:
  Fingerprint fingerprint(double time) const;
  bool continue_from(const Checkpoint& checkpoint, Exposure* exposure) const;
  bool render_frames(const fs::path& pattern, bool reuse, VideoWriter* video);
  bool render_frame(const JobFrame& frame, const fs::path& file, SceneFeed& feed, FrameWriter& writer);
  void expose(Exposure& exposure, const Checkpoint* checkpoint) const;
  bool try_to_save(const Checkpoint& checkpoint, Exposure& exposure) const;
  void report_written() const;

  const SceneFile& scene_;
  const Job& job_;
  const JobHost& host_;
  const RenderSettings settings_;
  const Region region_;
  const Clock::time_point start_ = Clock::now();
  size_t to_render_ = 0;
  size_t rendered_ = 0;
  /// For each lane, the reading of its last frame from the device.
  std::vector<std::shared_future<void>> developing_;
  int fewest_samples_ = settings_.sample_count();
};

// What only the scene's files can set is covered by their checksum.
Fingerprint Run::fingerprint(double time) const {
  std::string text = fmt::format(
      "{} {}x{} {} {} {} {} {} {} {},{},{}x{} {} {}", ISOMARCH_VERSION, settings_.size.x, settings_.size.y,
      static_cast<int>(settings_.mode), settings_.sample_count(), settings_.bounces, settings_.denoise, settings_.seed,
      settings_.transparent, region_.origin.x, region_.origin.y, region_.size.x, region_.size.y, job_.time_limit, time);
  for (const Layer layer : job_.layers) text += fmt::format(" {}", static_cast<int>(layer));
  return {scene_.checksum(), checksum_of(text)};
}

bool Run::continue_from(const Checkpoint& checkpoint, Exposure* exposure) const {
  try {
    return checkpoint.load(exposure);
  } catch (const Checkpoint::Unusable& error) {
    if (job_.resume) throw std::runtime_error(fmt::format("cannot resume: {}", error.what()));
    host_.on_news(fmt::format("Starting afresh: {}", error.what()));
    return false;
  }
}

bool Run::try_to_save(const Checkpoint& checkpoint, Exposure& exposure) const {
  try {
    checkpoint.save(&exposure);
    return true;
  } catch (const std::exception& error) {
    host_.on_warning(explain(error));
    return false;
  }
}

void Run::expose(Exposure& exposure, const Checkpoint* checkpoint) const {
  double interval = job_.checkpoint_seconds;
  for (Clock::time_point saved = Clock::now(); !exposure.finished() && !host_.cancel;) {
    if (checkpoint != nullptr && seconds_since(saved) > interval && exposure.fraction() > 0) {
      const Clock::time_point start = Clock::now();
      try_to_save(*checkpoint, exposure);
      interval = std::max(job_.checkpoint_seconds, 10 * seconds_since(start));  // A poster's can take seconds.
      saved = Clock::now();
    }
    try {
      exposure.advance();
    } catch (const SceneError&) {
      if (!host_.cancel) throw;  // Cancelling stops the scripts of motion blur too.
    }
    host_.on_progress(static_cast<double>(rendered_) + exposure.fraction(), to_render_);
  }
}

bool Run::render_frame(const JobFrame& frame, const fs::path& file, SceneFeed& feed, FrameWriter& writer) {
  const ScenePtr scene = feed.get(rendered_);
  const size_t lane = rendered_ % developing_.size();
  Renderer& renderer = host_.renderer(lane);
  if (developing_[lane].valid()) developing_[lane].get();
  Shot shot = Shot::of(*scene, job_.settings(scene->settings));
  shot.region = job_.region;
  ExposureOptions options{.layers = job_.layers, .time_limit = job_.time_limit};
  if (feed.blurs()) {
    options.scene_of_sample = [&](int sample) { return feed.get(rendered_, sample); };
  } else if (renderer.scene() != scene) {
    renderer.set_scene(scene);
  }
  const auto exposure = std::make_shared<Exposure>(renderer, shot, options);
  const bool is_file = !is_stream(file);
  const Checkpoint checkpoint(Checkpoint::name_for(file), fingerprint(frame.time));
  if (is_file && continue_from(checkpoint, exposure.get())) {
    host_.on_news(fmt::format("Resuming {} at {:.0f}%", file.string(), 100 * exposure->fraction()));
  }
  expose(*exposure, is_file ? &checkpoint : nullptr);

  if (exposure->finished()) {
    fewest_samples_ = std::min(fewest_samples_, exposure->fewest_samples());
    developing_[lane] = std::async(std::launch::async, &Exposure::develop, exposure);
    const auto get_canvas = [exposure, developed = developing_[lane]] {
      developed.get();
      return exposure->take_canvas();
    };
    writer.write(get_canvas, file, [=] {
      if (is_file) checkpoint.remove();
    });
    return true;
  }
  if (exposure->fraction() == 0) return false;
  if (is_file) try_to_save(checkpoint, *exposure);
  const fs::path partial =
      write_picture(exposure->take_canvas(), partial_name(is_file ? file : "isomarch.png"), WholeFile::Naming::New);
  host_.on_news("Saved the picture so far as " + partial.string());
  return false;
}

bool Run::render_frames(const fs::path& pattern, bool reuse, VideoWriter* video) {
  std::vector<bool> done;
  std::vector<double> times;
  for (const JobFrame& frame : job_.frames) {
    const fs::path file = numbered(pattern, frame.number);
    // An empty file is what a power cut or another program leaves.
    done.push_back(reuse && !is_stream(file) && is_regular_file(file) && !fs::is_empty(file));
    if (done.back()) continue;
    if (times.empty() || exists(file)) check_writable(file);
    times.push_back(frame.time);
  }
  to_render_ = times.size();
  if (to_render_ < done.size()) {
    host_.on_news(fmt::format("Found {} done; {} to render", counted(done.size() - to_render_, "picture"), to_render_));
  }

  // Reading a frame back can take as long as drawing it, so in a long run of quick frames two renderers take turns.
  developing_.resize(settings_.mode != Mode::Path && to_render_ >= 16 ? 2 : 1);
  SceneFeed feed(scene_, std::move(times), settings_.sample_count());
  FrameWriter writer(region_, video);
  size_t index = 0;
  try {
    for (; index < done.size() && !host_.cancel; ++index) {
      const fs::path file = numbered(pattern, job_.frames[index].number);
      if (done[index]) {
        writer.reuse(file);
      } else if (render_frame(job_.frames[index], file, feed, writer)) {
        ++rendered_;
      } else {
        break;
      }
    }
  } catch (const SceneError&) {
    if (!host_.cancel) throw;
  }
  writer.finish();
  return index == done.size();
}

void Run::report_written() const {
  const size_t frames = is_video(job_.output) ? job_.frames.size() : rendered_;
  host_.on_news(fmt::format("Wrote {} ({}{}×{}, {}, {:.2f} s)",
                            job_.output == "-" ? "standard output" : job_.output.string(),
                            is_video(job_.output) || is_numbered(job_.output) ? counted(frames, "frame") + " of " : "",
                            region_.size.x, region_.size.y, counted(fewest_samples_, "sample"), seconds_since(start_)));
}

bool Run::make_pictures() {
  if (!render_frames(job_.output, job_.skip_existing || (job_.resume && is_numbered(job_.output)), nullptr))
    return false;
  if (rendered_ > 0) report_written();
  return true;
}

// A video cannot be appended to, so its frames are kept as files until it is whole.
bool Run::make_video() {
  if (job_.skip_existing && is_regular_file(job_.output)) {
    host_.on_news(fmt::format("Found {} done", job_.output.string()));
    return true;
  }
  VideoWriter video(job_.output, {region_.size, job_.fps, settings_.transparent || settings_.mode == Mode::Normal});
  const bool keeps_frames = !job_.video_frames.empty();
  const fs::path name = Checkpoint::name_for(job_.output);
  const FrameFolder folder{name, {name / "fingerprint", fingerprint(0)}};
  if (!keeps_frames && !continue_from(folder.stamp, nullptr)) {
    remove_all(folder.path);
    create_directory(folder.path);
    folder.stamp.save();
  }
  if (!render_frames(keeps_frames ? job_.video_frames : folder.path / "######.png",
                     !keeps_frames || job_.resume || job_.skip_existing, &video)) {
    if (video.frames() > 0) host_.on_news("Saved the film so far as " + video.finish_partial().string());
    return false;
  }
  video.finish();
  remove_all(folder.path);
  report_written();
  return true;
}

}  // namespace

bool run_job(const SceneFile& scene, const Job& job, const JobHost& host) {
  Run run(scene, job, host);
  return is_video(job.output) ? run.make_video() : run.make_pictures();
}

}  // namespace isomarch
