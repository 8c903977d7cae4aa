#pragma once

#include "app/cli/options.hpp"
#include "app/render/renderer.hpp"

#include <future>

namespace isomarch {

/// A renderer on the device that the options choose. Says which that is, unless they ask for quiet.
Renderer open_renderer(const Options& options);

/// Opens a renderer on another thread, since a driver takes longer to start than most scenes take to load.
class PendingRenderer {
 public:
  explicit PendingRenderer(const Options& options);
  /// Waits for it, and the first time says which device it is on. Lane 1 is a second renderer on that device.
  Renderer& get(size_t lane);
  /// Until the driver has started or failed to.
  void wait() const { opening_.wait(); }

 private:
  const Options& options_;
  std::future<Renderer> opening_;
  std::optional<Renderer> first_, second_;
};

}  // namespace isomarch
