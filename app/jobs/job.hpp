#pragma once

#include "app/jobs/scene_file.hpp"
#include "app/render/renderer.hpp"

#include <functional>

namespace isomarch {

struct JobFrame {
  int number = 0;
  double time = 0;
};

/// A still, a sequence or a video.
struct Job {
  /// A picture, numbered pictures or a video.
  std::filesystem::path output;
  /// Numbered PNGs. If it is empty, a video keeps its frames in its checkpoint until it is whole.
  std::filesystem::path video_frames;
  std::vector<JobFrame> frames;
  double fps = 0;

  /// A frame's settings, from those of its scene. Size, mode and samples must be the same for all.
  std::function<RenderSettings(RenderSettings)> settings;
  Region region;
  /// As `TiledRenderOptions` has them.
  std::vector<Layer> layers;
  double time_limit = infinity;

  bool skip_existing = false;
  /// Refuses other work, where otherwise it would be set aside, and skips the frames that are done.
  bool resume = false;
  double checkpoint_seconds = 0;
};

/// What a job needs of its caller.
struct JobHost {
  /// Lanes 0 and 1 are renderers with a queue each on one device. Each is asked for only if it is needed.
  std::function<Renderer&(size_t lane)> renderer;
  /// The frames to render, and how many of them are done, with a fraction.
  std::function<void(double done, size_t total)> on_progress;
  std::function<void(const std::string&)> on_news;
  /// Of a failure that does not end the job, and of work that is set aside.
  std::function<void(const std::string&)> on_warning;
  const std::atomic<bool>& cancel;
};

/// Of the picture at `time`, but for the files that only its own frame reads.
Fingerprint fingerprint_of(const SceneFile& scene, const Job& job, double time);

/// Returns false if it was cancelled; the work so far is then saved, and the same job goes on from it.
bool run_job(const SceneFile& scene, const Job& job, const JobHost& host);

}  // namespace isomarch
