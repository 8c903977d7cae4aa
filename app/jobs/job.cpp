#include "app/jobs/job.hpp"

#include "app/formats/picture_file.hpp"
#include "app/formats/video_length.hpp"
#include "app/jobs/frame_folder.hpp"
#include "app/jobs/frame_writer.hpp"
#include "app/jobs/names.hpp"
#include "app/jobs/output_lock.hpp"
#include "app/jobs/scene_feed.hpp"
#include "app/system/clock.hpp"

#include <fmt/format.h>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

std::string counted(size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// An empty file is what a power cut or another program leaves.
bool has_contents(const fs::path& file) { return is_regular_file(file) && !fs::is_empty(file); }

/// What becomes of pictures that exist already.
enum class Existing { Replace, Trust, Check };

class Run {
 public:
  Run(const SceneFile& scene, const Job& job, const JobHost& host)
      : scene_(scene),
        job_(job),
        host_(host),
        saved_(scene, job, host),
        output_lock_(job.output, job.frames),
        frames_lock_(job.video_frames, job.frames),
        settings_(job.settings(scene.first()->settings)),
        region_(Shot{{}, settings_, job.region}.film_region()) {}

  bool make_pictures();
  bool make_video();

 private:
  bool is_done(const JobFrame& frame, const fs::path& file, Existing existing);
  bool render_frames(const fs::path& pattern, Existing existing, VideoWriter* video);
  bool render_frame(const JobFrame& frame, const fs::path& file, SceneFeed& feed, FrameWriter& writer);
  void carry_out(TiledRender& render, const std::function<void()>& save) const;
  void try_to_save(const Checkpoint& checkpoint, const Fingerprint& fingerprint, TiledRender& render) const;
  void report_written() const;

  const SceneFile& scene_;
  const Job& job_;
  const JobHost& host_;
  SavedWork saved_;
  const OutputLock output_lock_, frames_lock_;
  const RenderSettings settings_;
  const Region region_;
  const Clock::time_point start_ = Clock::now();
  size_t to_render_ = 0;
  size_t rendered_ = 0;
  /// For each lane, the reading of its last frame from the device.
  std::vector<std::shared_future<void>> developing_;
  int fewest_samples_ = settings_.sample_count();
};

void Run::try_to_save(const Checkpoint& checkpoint, const Fingerprint& fingerprint, TiledRender& render) const {
  try {
    checkpoint.save(fingerprint, &render);
  } catch (const std::exception& error) {
    host_.on_warning(explain(error));
  }
}

void Run::carry_out(TiledRender& render, const std::function<void()>& save) const {
  double interval = job_.checkpoint_seconds;
  for (Clock::time_point saved = Clock::now(); !render.finished() && !host_.cancel;) {
    if (seconds_since(saved) > interval && render.fraction() > 0) {
      const Clock::time_point start = Clock::now();
      save();
      interval = std::max(job_.checkpoint_seconds, 10 * seconds_since(start));  // A poster's can take seconds.
      saved = Clock::now();
    }
    try {
      render.advance();
    } catch (const SceneError&) {
      if (!host_.cancel) throw;  // Cancelling stops the scripts of motion blur too.
    }
    host_.on_progress(static_cast<double>(rendered_) + render.fraction(), to_render_);
  }
}

bool Run::render_frame(const JobFrame& frame, const fs::path& file, SceneFeed& feed, FrameWriter& writer) {
  output_lock_.take(frame.number);
  frames_lock_.take(frame.number);
  Fingerprint fingerprint = fingerprint_of(scene_, job_, frame.time);
  const auto scene_of_sample = [&](int sample) {
    ScenePtr scene = feed.get(rendered_, sample);
    if (scene == scene_.first()) return scene;
    if (is_input_of(*scene, file)) {
      throw std::runtime_error(fmt::format("{} is one of the scene's inputs; choose another output", file.string()));
    }
    scene_.add_frame_files(*scene, fingerprint);
    return scene;
  };
  const ScenePtr scene = scene_of_sample(0);
  const size_t lane = rendered_ % developing_.size();
  Renderer& renderer = host_.renderer(lane);
  if (developing_[lane].valid()) developing_[lane].get();
  Shot shot = Shot::of(*scene, job_.settings(scene->settings));
  shot.region = job_.region;
  TiledRenderOptions options{.layers = job_.layers, .time_limit = job_.time_limit};
  if (feed.blurs()) {
    options.scene_of_sample = scene_of_sample;
  } else if (renderer.scene() != scene) {
    renderer.set_scene(scene);
  }
  const auto render = std::make_shared<TiledRender>(renderer, shot, options);
  const bool is_file = !is_stream(file);
  const Checkpoint checkpoint(Checkpoint::name_for(file));
  const auto save = [&] {
    if (is_file) try_to_save(checkpoint, fingerprint, *render);
  };
  if (is_file && saved_.resume(Checkpoint::name_for(file), fingerprint, *render)) {
    host_.on_news(fmt::format("Resuming {} at {:.0f}%", file.string(), 100 * render->fraction()));
  }
  carry_out(*render, save);

  if (render->finished()) {
    fewest_samples_ = std::min(fewest_samples_, render->fewest_samples());
    developing_[lane] = std::async(std::launch::async, &TiledRender::develop, render);
    // A whole still is joined to nothing, so it need not tell those who get it what it was made from.
    const bool is_part = is_animation(job_.output) || region_.size != settings_.size;
    const auto get_canvas = [render, developed = developing_[lane], text = is_part ? fingerprint.to_text() : ""] {
      developed.get();
      Canvas canvas = render->take_canvas();
      canvas.fingerprint = text;
      return canvas;
    };
    writer.write(get_canvas, file, [=] {
      if (is_file) checkpoint.remove();
    });
    return true;
  }
  if (render->fraction() == 0) return false;
  save();
  const fs::path partial =
      write_picture(render->take_canvas(), partial_name(is_file ? file : "isomarch.png"), WholeFile::Naming::New);
  host_.on_news("Saved the picture so far as " + partial.string());
  return false;
}

bool Run::is_done(const JobFrame& frame, const fs::path& file, Existing existing) {
  if (existing == Existing::Replace || is_stream(file) || !has_contents(file)) return false;
  return existing == Existing::Trust || saved_.keep_picture(file, fingerprint_of(scene_, job_, frame.time));
}

bool Run::render_frames(const fs::path& pattern, Existing existing, VideoWriter* video) {
  std::vector<bool> done;
  std::vector<double> times;
  for (const JobFrame& frame : job_.frames) {
    const fs::path file = numbered(pattern, frame.number);
    done.push_back(is_done(frame, file, existing));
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
                            is_animation(job_.output) ? counted(frames, "frame") + " of " : "", region_.size.x,
                            region_.size.y, counted(fewest_samples_, "sample"), seconds_since(start_)));
}

bool Run::make_pictures() {
  Existing existing = job_.skip_existing ? Existing::Trust : Existing::Replace;
  if (job_.resume && (job_.skip_existing || is_numbered(job_.output))) existing = Existing::Check;
  if (!render_frames(job_.output, existing, nullptr)) return false;
  if (rendered_ > 0) report_written();
  return true;
}

// A video cannot be appended to, so its frames are kept as files until it is whole.
bool Run::make_video() {
  const Fingerprint fingerprint = fingerprint_of(scene_, job_, 0);
  const bool spares_output = job_.skip_existing && has_contents(job_.output);
  if (spares_output && !FrameFolder::awaits(job_, fingerprint) &&
      !is_shorter_than(job_.output, job_.frames.size(), job_.fps)) {
    host_.on_news(fmt::format("Found {} done", job_.output.string()));
    return true;
  }
  VideoWriter video(job_.output, {region_.size, job_.fps, settings_.transparent || settings_.mode == Mode::Normal});
  std::optional<FrameFolder> folder;
  if (job_.video_frames.empty()) folder.emplace(job_, fingerprint, saved_);
  const Existing existing = folder || job_.resume || job_.skip_existing ? Existing::Check : Existing::Replace;
  if (!render_frames(folder ? folder->pattern() : job_.video_frames, existing, &video)) {
    if (video.frames() > 0) {
      host_.on_news("Saved the film so far as " + video.finish_as_new(partial_name(job_.output).filename()).string());
    }
    return false;
  }
  if (spares_output) saved_.set_aside(target_of(job_.output), "is a preview or a part of this film");
  video.finish();
  report_written();
  if (folder) folder->finish();
  return true;
}

}  // namespace

// What only the scene's files can set is covered by their checksums.
Fingerprint fingerprint_of(const SceneFile& scene, const Job& job, double time) {
  const RenderSettings settings = job.settings(scene.first()->settings);
  const Region region = Shot{{}, settings, job.region}.film_region();
  std::vector<std::string_view> layers;
  for (const Layer layer : job.layers) layers.push_back(layer_formats()[static_cast<size_t>(layer)].name);
  Fingerprint fingerprint = scene.fingerprint(time);
  fingerprint.fields.insert({
      {"version", ISOMARCH_VERSION},
      {"--size", fmt::format("{}x{}", settings.size.x, settings.size.y)},
      {"--mode", std::string(mode_names.at(static_cast<size_t>(settings.mode)))},
      {"--samples", fmt::to_string(settings.sample_count())},
      {"--bounces", fmt::to_string(settings.bounces)},
      {"--denoise", fmt::to_string(settings.denoise)},
      {"--seed", fmt::to_string(settings.seed)},
      {"--transparent", fmt::to_string(settings.transparent)},
  });
  if (region.size != settings.size) {
    fingerprint.fields["--region"] =
        fmt::format("{},{},{},{}", region.origin.x, region.origin.y, region.size.x, region.size.y);
  }
  if (!layers.empty()) fingerprint.fields["--layers"] = fmt::to_string(fmt::join(layers, ","));
  if (job.time_limit != infinity) fingerprint.fields["--time-limit"] = fmt::to_string(job.time_limit);
  return fingerprint;
}

bool run_job(const SceneFile& scene, const Job& job, const JobHost& host) {
  Run run(scene, job, host);
  return is_video(job.output) ? run.make_video() : run.make_pictures();
}

}  // namespace isomarch
