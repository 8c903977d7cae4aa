#pragma once

#include "app/jobs/scene_file.hpp"

#include <future>
#include <map>

namespace isomarch {

/// Evaluates the scenes of coming frames on all cores, while the device draws the present one.
class SceneFeed {
 public:
  /// `times` are those of the frames. With motion blur each of a frame's `samples` has a moment of its own.
  SceneFeed(const SceneFile& file, std::vector<double> times, int samples);

  bool blurs() const { return moments_ > 1; }
  /// Sample 0 is at the frame's own time, when the shutter opens.
  ScenePtr get(size_t frame, int sample = 0);

 private:
  double time_of(size_t step) const;

  const SceneFile& file_;
  std::vector<double> times_;
  double open_seconds_;
  size_t moments_;
  size_t stride_;
  size_t lookahead_;
  std::map<size_t, std::shared_future<ScenePtr>> loading_;
};

/// How long a frame's shutter stays open; 0 if nothing moves.
double shutter_seconds(const Scene& scene);

}  // namespace isomarch
