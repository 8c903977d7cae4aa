#pragma once

#include "app/render/renderer.hpp"

#include <atomic>
#include <functional>

namespace isomarch {

struct StillOptions {
  /// Writes the first of "name.ext", "name-2.ext", … that does not exist.
  bool replace_nothing = false;
  /// Called between launches with the part that is done, from 0 to 1.
  std::function<void(double)> on_progress{};
  /// Any thread may set this.
  const std::atomic<bool>* cancel = nullptr;
};

/// Renders a shot of any size, of the scene that `renderer` holds, to a PNG or EXR file. An unwritable file throws
/// before the work starts. Returns the name that the file got or, if it was cancelled, nothing, and writes nothing.
/// The picture that the renderer had under way is lost.
std::optional<std::filesystem::path> render_still(Renderer& renderer, const Shot& shot,
                                                  const std::filesystem::path& path, const StillOptions& options = {});

}  // namespace isomarch
