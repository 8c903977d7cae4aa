#include "app/jobs/tiled_render.hpp"

#include "app/system/clock.hpp"

#include <utility>

namespace isomarch {
namespace {

/// The most pixels of a tile, with its apron. The film takes about 200 bytes of the device's memory for each, and a
/// driver may take over 500 MB for itself.
size_t most_pixels(const Shot& shot, const DeviceInfo& device) {
  const size_t usual = shot.is_poster() ? 900'000 : 2'100'000;
  const size_t least_side = 2 * shot.apron() + 8;
  return std::clamp(Film::most_pixels(device, shot.settings.mode), least_side * least_side, usual);
}

Region with_apron(const Region& region, const Shot& shot) {
  const glm::ivec2 first = glm::max(region.origin - shot.apron(), 0);
  return {first, glm::min(region.origin + region.size + shot.apron(), shot.settings.size) - first};
}

/// Columns and rows of tiles. Squarish ones spend the least on aprons.
glm::ivec2 tile_grid(const Shot& shot, const DeviceInfo& device) {
  const size_t most = most_pixels(shot, device);
  glm::ivec2 tiles(1);
  if (with_apron(shot.film_region(), shot).pixels() <= most) return tiles;
  while (true) {
    const glm::ivec2 tile = divide_up(shot.film_region().size, tiles);
    if (Region{{0, 0}, tile + 2 * shot.apron()}.pixels() <= most) return tiles;
    ++(tile.x > tile.y ? tiles.x : tiles.y);
  }
}

}  // namespace

TiledRender::TiledRender(Renderer& renderer, const Shot& shot, TiledRenderOptions options)
    : renderer_(renderer),
      shot_(shot),
      options_(std::move(options)),
      canvas_(shot.settings.size, shot.film_region(), options_.layers),
      tiles_(tile_grid(shot, renderer.device().info)),
      fewest_samples_(shot.settings.sample_count()) {
  shot_.keeps_floats = !options_.layers.empty();
}

Region TiledRender::tile_region(int tile) const {
  return grid_cell(canvas_.region(), tiles_, {tile % tiles_.x, tile / tiles_.x});
}

Shot TiledRender::tile_shot() const {
  Shot shot = shot_;
  shot.region = with_apron(tile_region(state_.tile), shot_);
  return shot;
}

void TiledRender::show_scene_of(int sample) {
  renderer_.set_scene(options_.scene_of_sample(sample));
  shot_.camera = renderer_.scene()->camera(shot_.settings.aspect());
}

void TiledRender::keep_sampling(int sample) {
  show_scene_of(sample);
  renderer_.keep_sampling(shot_.camera);
}

void TiledRender::begin_tile() {
  if (options_.scene_of_sample) show_scene_of(0);
  renderer_.begin(tile_shot());
  if (options_.scene_of_sample && state_.progress.samples > 0) keep_sampling(state_.progress.samples);
  tile_begun_ = true;
  const int tiles_left = tiles_.x * tiles_.y - state_.tile;
  tile_deadline_ = state_.seconds + (options_.time_limit - state_.seconds) / tiles_left;
}

bool TiledRender::is_out_of_time() const { return state_.seconds >= tile_deadline_ && state_.progress.rows_ahead == 0; }

void TiledRender::advance() {
  const bool continues = tile_begun_;
  if (!tile_begun_) begin_tile();  // Compiling kernels does not count as sampling.
  const Clock::time_point start = Clock::now();
  const int sample = state_.progress.samples;
  if (options_.scene_of_sample && continues && state_.progress.rows_ahead == 0) keep_sampling(sample);
  renderer_.advance(options_.scene_of_sample ? sample + 1 : shot_.settings.sample_count());
  state_.progress = renderer_.progress();
  state_.seconds += seconds_since(start);
  if (!renderer_.finished() && !is_out_of_time()) return;

  fewest_samples_ = std::min(fewest_samples_, state_.progress.samples);
  finished_ = state_.tile + 1 == tiles_.x * tiles_.y;
  if (finished_) return;
  paste_tile();
  state_ = {state_.tile + 1, {}, state_.seconds};
  tile_begun_ = false;
}

void TiledRender::paste_tile() {
  const glm::ivec2 origin = tile_shot().region.origin;
  const Region tile = tile_region(state_.tile);
  if (options_.layers.empty()) canvas_.paste(renderer_.read_picture(), origin, tile);
  for (const Layer layer : options_.layers) canvas_.paste(renderer_.read_layer(layer), layer, origin, tile);
}

double TiledRender::fraction() const {
  if (finished()) return 1;
  const double samples = state_.progress.samples + 1.0 * state_.progress.rows_ahead / tile_shot().region.size.y;
  const double of_samples = (state_.tile + samples / shot_.settings.sample_count()) / (tiles_.x * tiles_.y);
  return std::clamp(state_.seconds / options_.time_limit, of_samples, 1.0);
}

void TiledRender::develop() {
  if (std::exchange(tile_begun_, false)) paste_tile();
}

Canvas TiledRender::take_canvas() {
  develop();
  return std::move(canvas_);
}

std::span<char> TiledRender::canvas_before(int tile) {
  if (tile <= 0 || tile >= tiles_.x * tiles_.y) return {};
  const Region last = tile_region(tile - 1);
  const size_t rows = last.origin.y + last.size.y - canvas_.region().origin.y;
  return canvas_.bytes().first(rows * canvas_.region().size.x * canvas_.pixel_bytes());
}

std::vector<std::byte> TiledRender::save_film() const {
  return state().progress == Progress{} ? std::vector<std::byte>() : renderer_.save_film();
}

void TiledRender::restore(const State& state, std::span<const std::byte> film) {
  state_ = state;
  if (film.empty()) return;
  begin_tile();
  renderer_.restore_film(film, state.progress);
}

}  // namespace isomarch
