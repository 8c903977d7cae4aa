#pragma once

#include "app/device/pacer.hpp"
#include "app/field/cells.hpp"
#include "app/render/film.hpp"
#include "app/render/lamps.hpp"
#include "app/render/path_tracer.hpp"
#include "app/render/shot.hpp"

#include <span>

namespace isomarch {

/// What a pixel shows. `origin` holds until the next scene or picture.
struct Picked {
  Vec3 position;
  const Origin* origin;
};

/// Draws scenes on one device, for the viewer and for files alike. One thread at a time may use it. The first use of
/// a new set of node kinds, or of a new mode, compiles kernels and may take seconds.
///
///     renderer.set_scene(scene);
///     renderer.begin(Shot::of(*scene));
///     while (!renderer.finished()) renderer.advance();
///     Picture picture = renderer.read_picture();
///
/// The pixels do not depend on how the work falls into launches.
class Renderer {
 public:
  explicit Renderer(const Device& device, CellOptions options = {});

  const Device& device() const { return device_; }
  Programs& programs() { return programs_; }

  /// `begin` or `keep_sampling` must follow, which upload the scene and build its cells.
  void set_scene(ScenePtr scene);
  const ScenePtr& scene() const { return given_scene_; }
  void watch_builds(BuildWatcher watcher) { cells_.watch(std::move(watcher)); }
  /// Is told whenever a picture asks for more precision, or a sharper environment, than the device has.
  void on_warning(std::function<void(const std::string&)> listener) { on_warning_ = std::move(listener); }

  /// Starts a new picture.
  void begin(const Shot& shot);
  /// Goes on adding to the same picture with the present scene and this camera, which is how motion blurs.
  void keep_sampling(const Camera& camera);
  /// Takes effect at the next `develop`. A shot that `is_one_shot` must begin again instead.
  void set_exposure(double stops);

  /// Runs one launch of a few tens of milliseconds at most, which takes no pixel past `up_to_samples`, and waits for
  /// it.
  void advance(int up_to_samples = std::numeric_limits<int>::max());
  Progress progress() const { return progress_; }
  bool finished() const { return progress_.samples >= shot_.settings.sample_count(); }

  /// Enqueues the making of the picture so far, and returns its buffer: rows of a `Picture`, as large as the region.
  const cl::Buffer& develop();
  Picture read_picture();
  FloatImage read_layer(Layer layer);
  /// `begin`, every sample, and `read_picture`.
  Picture render(const Shot& shot);

  /// The film's sums, from which `restore_film`, after `begin` with the same scene and shot, goes on.
  std::vector<std::byte> save_film() const;
  void restore_film(std::span<const std::byte> sums, Progress progress);

  /// `pixel` is counted from the top left corner of the shot's whole picture.
  std::optional<Picked> pick(const Shot& shot, const Vec2& pixel);

  /// On the device's clock: the last build of cells, and the launches since `begin`.
  double build_milliseconds() const { return cells_.build_milliseconds(); }
  /// The latter includes the last `develop`, and waits for it.
  double trace_milliseconds() const;
  /// Allocated for the scene, the picture aside.
  size_t scene_bytes() const { return cells_.bytes() + lamps_.bytes(); }

 private:
  Tracer& tracer_for(Mode mode) const { return mode == Mode::Path ? *path_tracer_ : *preview_tracer_; }
  /// Puts the scene on the device, encoded anew if the camera has left what its anchor serves.
  void stage(const Camera& camera);
  void encode_for(const Viewpoint& viewpoint);
  /// A long lens may aim at a point far behind the part of a fractal that it shows, and only rays can tell where that
  /// is. Nothing if the anchor is near enough.
  std::optional<Vec3> better_anchor(const Camera& camera);
  std::optional<Picked> trace_pixel(const Shot& shot, const Vec2& pixel);
  void warn(const std::string& warning) const;
  void upload_shot();

  Device device_;
  Programs programs_;
  Cells cells_;
  Lamps lamps_;
  Film film_;
  std::unique_ptr<Tracer> preview_tracer_, path_tracer_;
  Pacer pacer_;
  ScenePtr given_scene_;
  ScenePtr scene_;  // The same, or a copy for another viewpoint.
  bool staged_ = false;
  std::function<void(const std::string&)> on_warning_;
  Shot shot_;
  Vec3 film_anchor_{0};  // Under motion blur the scene's own moves.
  Progress progress_;
  DeviceBuffer camera_, parameters_;
  double trace_milliseconds_ = 0;
  bool developed_ = false;
};

}  // namespace isomarch
