#pragma once

#include "app/cli/options.hpp"
#include "app/jobs/job.hpp"

namespace isomarch {

/// The `index`-th of `count`, from 0.
struct Share {
  int index = 0;
  int count = 1;
};

/// Both ends belong to it.
struct FrameRange {
  int first = 0;
  int last = 0;
};

/// The options of `render` alone.
struct RenderOptions {
  std::filesystem::path output;
  std::filesystem::path keep_frames;
  bool has_time = false;
  std::optional<FrameRange> frames;
  std::optional<Share> shard;
  /// Nothing, a rectangle or a horizontal band.
  std::variant<std::monostate, Region, Share> region;
  std::vector<Layer> layers;
  double time_limit = infinity;
  bool skip_existing = false;
  bool resume = false;
  double checkpoint_seconds = 60;
  bool fingerprint_only = false;

  /// Throws a UsageError for any mistake that shows without the scene.
  void check() const;
  /// And this for the others.
  Job plan(const Options& options, const SceneFile& file) const;
};

/// Throws a UsageError if writing `output` would destroy the scene or a file that it reads.
void protect_inputs(const SceneFile& file, const std::filesystem::path& output);

}  // namespace isomarch
