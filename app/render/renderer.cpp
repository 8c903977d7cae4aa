#include "app/render/renderer.hpp"

#include "app/render/environment_map.hpp"
#include "app/render/layers.hpp"
#include "app/system/clock.hpp"
#include "kernels/color.h"
#include "scene/encode/precision.hpp"

namespace isomarch {
namespace {

/// Adaptive sampling judges the pixels after each eighth of the samples, but not before 16.
int next_judgement(int samples, int total) {
  const int stride = std::max(divide_up(total, 8), 8);
  return std::max((samples / stride + 1) * stride, 16);
}

/// The pixels of a launch that leaves none of the device idle.
size_t least_work(const DeviceInfo& info) {
  return size_t{1024} * (info.gpu ? std::max(info.compute_units, 16U) : info.compute_units);
}

}  // namespace

Renderer::Renderer(const Device& device, CellOptions options)
    : device_(device),
      programs_(device),
      cells_(device, options),
      lamps_(device),
      film_(device),
      preview_tracer_(std::make_unique<PreviewTracer>(device)),
      path_tracer_(std::make_unique<PathTracer>(device)),
      pacer_(least_work(device.info)) {}

void Renderer::set_scene(ScenePtr scene) {
  if (scene != given_scene_) pacer_.reset();
  scene_ = given_scene_ = std::move(scene);
  staged_ = false;
}

void Renderer::stage(const Camera& camera) {
  Viewpoint viewpoint{camera, device_.info.has_doubles()};
  const Geometry& geometry = scene_->geometry;
  if (!serves(geometry.viewpoint, camera) || (geometry.uses_doubles && !viewpoint.doubles)) encode_for(viewpoint);
  if (staged_) return;
  cells_.build(scene_->geometry, programs_);
  // Each round finds the surface to a few rounding errors of its distance from the last anchor.
  constexpr int most_rounds = 4;
  for (int round = 0; round < most_rounds; ++round) {
    viewpoint.anchor = better_anchor(camera);
    if (!viewpoint.anchor) break;
    encode_for(viewpoint);
    cells_.build(scene_->geometry, programs_);
  }
  lamps_.upload(*scene_);
  staged_ = true;
  warn(scene_->geometry.warning);
  warn(cells_.hint());
}

void Renderer::encode_for(const Viewpoint& viewpoint) {
  auto copy = std::make_shared<Scene>(*scene_);
  copy->geometry = encode_geometry(*copy->source.document, viewpoint, copy->inputs());
  scene_ = std::move(copy);
  staged_ = false;
}

std::optional<Vec3> Renderer::better_anchor(const Camera& camera) {
  const Geometry& geometry = scene_->geometry;
  const double leeway = longest_float_lever * camera.target_height();
  const auto is_vast = [&](const Detail& detail) { return detail.size > leeway; };
  if (!has_long_lens(camera) || std::ranges::none_of(geometry.viewpoint.details, is_vast)) return {};

  // The picture's own size and region must not matter, or tiles would disagree.
  Shot shot{camera, {}};
  shot.settings.size = {256, 256};
  const Vec3 forward = basis_of(camera).forward;
  double shift = infinity;
  for (const Vec2& pixel : {Vec2(128, 128), Vec2(32, 32), Vec2(224, 32), Vec2(32, 224), Vec2(224, 224)}) {
    const std::optional<Picked> picked = trace_pixel(shot, pixel);
    const double beyond = picked ? dot(picked->position - geometry.anchor, forward) : infinity;
    if (std::abs(beyond) <= leeway) return {};
    if (std::abs(beyond) < std::abs(shift)) shift = beyond;
  }
  if (shift == infinity) return {};
  return geometry.anchor + forward * shift;
}

void Renderer::warn(const std::string& warning) const {
  if (on_warning_ && !warning.empty()) on_warning_(warning);
}

void Renderer::upload_shot() {
  const device::CameraRays camera = camera_rays(shot_, scene_->geometry);
  const device::ShotParameters parameters = shot_parameters(shot_, *scene_, film_anchor_);
  camera_.upload(device_, &camera, sizeof camera);
  parameters_.upload(device_, &parameters, sizeof parameters);
}

void Renderer::begin(const Shot& shot) {
  stage(shot.camera);
  if (shot != shot_) pacer_.reset();
  shot_ = shot;
  warn(environment_warning(*scene_, shot, device_.info));
  film_anchor_ = scene_->geometry.anchor;
  progress_ = {};
  trace_milliseconds_ = 0;
  developed_ = false;
  film_.prepare(shot.film_region().size, shot.settings, !shot.is_one_shot());
  keep_sampling(shot.camera);
}

void Renderer::keep_sampling(const Camera& camera) {
  stage(camera);
  if (camera != shot_.camera) pacer_.reset();
  shot_.camera = camera;
  Tracer& tracer = tracer_for(shot_.settings.mode);
  if (tracer.load(*scene_, shot_.settings.mode, programs_)) pacer_.reset();
  upload_shot();
  tracer.bind({cells_, lamps_, camera_.get(), parameters_.get(), film_}, shot_);
}

void Renderer::set_exposure(double stops) {
  shot_.settings.exposure = stops;
  upload_shot();
}

void Renderer::advance(int up_to_samples) {
  const Region region = shot_.film_region();
  const bool adaptive = shot_.settings.mode == Mode::Path;
  const int last =
      std::min({up_to_samples, shot_.settings.sample_count(),
                adaptive ? next_judgement(progress_.samples, shot_.settings.sample_count()) : up_to_samples});
  if (progress_.samples >= last) return;

  // Several samples of every pixel or, where that is too much, one sample of some rows.
  const size_t allowance = pacer_.allowance(region.pixels());
  const size_t rows_left = region.size.y - progress_.rows_ahead;
  const size_t rows =
      std::min(std::max(allowance / region.size.x / device::TILE_SIDE, size_t{1}) * device::TILE_SIDE, rows_left);
  const int samples =
      progress_.rows_ahead > 0
          ? 1
          : static_cast<int>(std::clamp<size_t>(allowance / region.pixels(), 1, last - progress_.samples));
  const Clock::time_point start = Clock::now();
  const double milliseconds =
      tracer_for(shot_.settings.mode)
          .trace({{0, progress_.rows_ahead}, {region.size.x, rows}}, progress_.samples, samples);
  trace_milliseconds_ += milliseconds;
  pacer_.record(rows * region.size.x * samples, seconds_taken(milliseconds, start), rows == rows_left);
  if (rows < rows_left) {
    progress_.rows_ahead += static_cast<int>(rows);
    return;
  }
  const int judgement = next_judgement(progress_.samples, shot_.settings.sample_count());
  progress_ = {progress_.samples + samples, 0};
  if (adaptive && progress_.samples == judgement && !finished()) film_.retire_pixels(parameters_.get(), programs_);
}

const cl::Buffer& Renderer::develop() {
  if (!shot_.is_one_shot()) {
    film_.develop(parameters_.get(), progress_, programs_);
    developed_ = true;
  } else if (!finished()) {
    const Region region = shot_.film_region();
    const size_t drawn = size_t{4} * region.size.x * progress_.rows_ahead;
    device_.queue.enqueueFillBuffer(film_.pixels(), cl_uint{0}, drawn, 4 * region.pixels() - drawn);
  }
  return film_.pixels();
}

double Renderer::trace_milliseconds() const {
  return trace_milliseconds_ + (developed_ ? film_.develop_milliseconds() : 0);
}

Picture Renderer::read_picture() {
  Picture picture(shot_.film_region().size);
  device_.queue.enqueueReadBuffer(develop(), CL_TRUE, 0, 4 * picture.pixels.size(), picture.pixels.data());
  return picture;
}

FloatImage Renderer::read_layer(Layer layer) {
  if (!shot_.keeps_floats || (layer != Layer::Color && shot_.settings.mode != Mode::Path)) {
    throw std::logic_error("this shot does not keep that layer");
  }
  if (layer != Layer::Color) return read_guide_layer(film_, layer, progress_, scene_->geometry, film_anchor_);
  FloatImage image = film_.read(film_.resolve(parameters_.get(), progress_, programs_));
  const device::ShotParameters parameters = shot_parameters(shot_, *scene_, film_anchor_);
  if ((parameters.flags & device::SHOT_RAW) != 0) return image;
  for (glm::vec4& pixel : image.pixels) {
    pixel = device::with_alpha(device::rgb_of(pixel) * parameters.exposure_factor, device::alpha_of(pixel));
    if ((parameters.flags & device::SHOT_BACKDROP) != 0)
      pixel += device::with_alpha(parameters.background, 1) * (1 - device::alpha_of(pixel));
  }
  return image;
}

Picture Renderer::render(const Shot& shot) {
  begin(shot);
  while (!finished()) advance();
  return read_picture();
}

std::vector<std::byte> Renderer::save_film() const {
  std::vector<std::byte> sums(film_.sum_bytes());
  device_.queue.enqueueReadBuffer(film_.sums(), CL_TRUE, 0, sums.size(), sums.data());
  return sums;
}

void Renderer::restore_film(std::span<const std::byte> sums, Progress progress) {
  const bool possible =
      progress.samples >= 0 && progress.rows_ahead >= 0 && progress.rows_ahead < shot_.film_region().size.y;
  if (sums.size() != film_.sum_bytes() || !possible)
    throw std::runtime_error("the saved film does not fit this picture");
  device_.queue.enqueueWriteBuffer(film_.sums(), CL_TRUE, 0, sums.size(), sums.data());
  progress_ = progress;
}

std::optional<Picked> Renderer::pick(const Shot& shot, const Vec2& pixel) {
  if (!staged_) stage(shot.camera);
  return trace_pixel(shot, pixel);
}

std::optional<Picked> Renderer::trace_pixel(const Shot& shot, const Vec2& pixel) {
  const device::CameraRays rays = camera_rays({shot.camera, shot.settings}, scene_->geometry);
  DeviceBuffer camera;
  DeviceBuffer result;
  cl::Kernel kernel(programs_.get({scene_prelude(scene_->geometry.features) + include("pick.cl")}), "pick");
  device::PickedPoint found{};
  bind_arguments(kernel, cells_.buffers(), camera.upload(device_, &rays, sizeof rays), static_cast<float>(pixel.x),
                 static_cast<float>(pixel.y), result.reserve(device_, sizeof found));
  device_.run(kernel, 1, 1);
  device_.queue.enqueueReadBuffer(result.get(), CL_TRUE, 0, sizeof found, &found);
  const Origin* origin = scene_->geometry.origin_of(found.row);
  if (origin == nullptr) return std::nullopt;
  return Picked{Vec3(found.position) + scene_->geometry.anchor, origin};
}

}  // namespace isomarch
