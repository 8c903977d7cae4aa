#pragma once

#include "scene/encode/geometry.hpp"
#include "scene/read/source.hpp"
#include "scene/view/camera.hpp"
#include "scene/view/lighting.hpp"

#include <array>

namespace isomarch {

enum class Mode { Path, Draft, Normal, Steps };
constexpr std::array<std::string_view, 4> mode_names{"path", "draft", "normal", "steps"};

/// The `render` table.
struct RenderSettings {
  glm::ivec2 size{0};
  Mode mode = Mode::Path;
  int samples = 0;  // 0 leaves it to the mode.
  int bounces = 0;
  bool denoise = true;
  unsigned seed = 0;
  double exposure = 0;
  bool tone_curve = true;
  bool transparent = false;

  bool operator==(const RenderSettings&) const = default;

  int sample_count() const { return samples > 0 ? samples : mode == Mode::Path ? 64 : 4; }
  double aspect() const { return static_cast<double>(size.x) / size.y; }
};

struct Animation {
  double duration = 0;
  double fps = 0;
  double shutter = 0;

  int frames() const { return std::max(1, static_cast<int>(std::lround(duration * fps))); }
};

/// A scene at one moment, ready to render. Nothing changes it, so threads may share it.
struct Scene {
  Source source;
  Geometry geometry;
  Lighting lighting;
  RenderSettings settings;
  std::optional<Animation> animation;
  /// What a camera without a position frames: the bounded objects at time 0.
  Box framing;

  Camera camera(double aspect) const;
  /// For encoding it again.
  Inputs inputs() const { return {source.resolver, source.time}; }
};

using ScenePtr = std::shared_ptr<const Scene>;

/// Reads and encodes a file, or the built-in scene if `path` is empty. Throws a SceneError.
/// Passing the `framing` of the same scene at another time spares an evaluation at time 0.
ScenePtr load_scene(const std::filesystem::path& path, const ReadOptions& options = {}, const Box* framing = nullptr);

/// Encodes a document that has been read.
std::shared_ptr<Scene> make_scene(Source source);

}  // namespace isomarch
