#include "app/jobs/scene_feed.hpp"

#include "app/device/stride.hpp"
#include "app/system/threads.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// One scene for each core, unless that many would take much memory.
size_t lookahead_for(const Scene& scene) {
  constexpr size_t most_shapes = 1'000'000;
  return std::clamp<size_t>(most_shapes / (scene.geometry.origins.size() + 1), 1, usable_cores());
}

}  // namespace

double shutter_seconds(const Scene& scene) {
  return scene.animation && scene.source.uses_time ? scene.animation->shutter / scene.animation->fps : 0;
}

SceneFeed::SceneFeed(const SceneFile& file, std::vector<double> times, int samples)
    : file_(file),
      times_(std::move(times)),
      open_seconds_(shutter_seconds(*file.first())),
      moments_(open_seconds_ > 0 ? samples : 1),
      stride_(golden_stride(moments_)),
      lookahead_(lookahead_for(*file.first())) {}

// A pixel that stops early has still seen the whole movement.
double SceneFeed::time_of(size_t step) const {
  const size_t slot = step % moments_ * stride_ % moments_;
  return times_[step / moments_] + open_seconds_ * static_cast<double>(slot) / static_cast<double>(moments_);
}

ScenePtr SceneFeed::get(size_t frame, int sample) {
  if (!file_.first()->source.uses_time) return file_.first();
  const size_t wanted = frame * moments_ + sample;
  const size_t end = std::min(wanted + 1 + lookahead_, times_.size() * moments_);
  std::erase_if(loading_, [&](const auto& entry) { return entry.first < wanted || entry.first >= end; });
  for (size_t step = wanted; step < end; ++step) {
    if (loading_.contains(step)) continue;
    loading_[step] = std::async(std::launch::async, &SceneFile::at, &file_, time_of(step));
  }
  try {
    return loading_[wanted].get();
  } catch (const SceneError& error) {
    throw SceneError({std::make_shared<std::string>(fmt::format("at time {}", time_of(wanted)))}, error.what());
  }
}

}  // namespace isomarch
