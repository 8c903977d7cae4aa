#pragma once

#include "app/formats/canvas.hpp"
#include "app/render/renderer.hpp"

#include <functional>

namespace isomarch {

struct TiledRenderOptions {
  /// The float layers to keep, `Color` first; none for 8-bit pixels.
  std::vector<Layer> layers{};
  /// For motion blur: the scene that each sample sees, through its own camera.
  std::function<ScenePtr(int sample)> scene_of_sample{};
  /// Sampling ends after this many seconds, though every pixel gets one sample.
  double time_limit = infinity;
};

/// Renders a shot of any size onto a canvas, in tiles that bound the device's memory. The renderer must hold the
/// scene, unless `scene_of_sample` gives it. The pixels do not depend on the tiles.
class TiledRender {
 public:
  /// With the canvas, all that is needed to go on later.
  struct State {
    int tile = 0;
    Progress progress;
    double seconds = 0;
  };

  TiledRender(Renderer& renderer, const Shot& shot, TiledRenderOptions options = {});

  /// Runs one launch.
  void advance();
  bool finished() const { return finished_; }
  /// From 0 to 1.
  double fraction() const;
  /// Of the finished tiles; less than the shot's after a time limit.
  int fewest_samples() const { return fewest_samples_; }

  /// Ends the render and reads what is left on the device. The renderer is free after that.
  void develop();
  /// Develops if need be, and gives the picture so far.
  Canvas take_canvas();

  /// Columns and rows. A device with under 1 GB has more, and a state serves only the tiles that it was saved with.
  glm::ivec2 tiles() const { return tiles_; }
  State state() const { return shot_.is_one_shot() ? State{state_.tile, {}, state_.seconds} : state_; }
  /// The start of the canvas, as far as the tiles before `tile` reach.
  std::span<char> canvas_before(int tile);
  /// Of the tile under way; empty if `state` says that it has no samples.
  std::vector<std::byte> save_film() const;
  /// Before the first `advance`, and with `canvas_before` filled in.
  void restore(const State& state, std::span<const std::byte> film);

 private:
  Region tile_region(int tile) const;
  Shot tile_shot() const;
  void begin_tile();
  void show_scene_of(int sample);
  void keep_sampling(int sample);
  bool is_out_of_time() const;
  void paste_tile();

  Renderer& renderer_;
  Shot shot_;
  TiledRenderOptions options_;
  Canvas canvas_;
  glm::ivec2 tiles_;
  State state_;
  bool tile_begun_ = false;
  bool finished_ = false;
  double tile_deadline_ = infinity;
  int fewest_samples_;
};

}  // namespace isomarch
