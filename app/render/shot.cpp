#include "app/render/shot.hpp"

#include "app/render/film.hpp"

#include <cmath>
#include <cstddef>

namespace isomarch {

using namespace device;

static_assert(sizeof(CameraRays) == 80 && offsetof(CameraRays, middle) == 64 && offsetof(CameraRays, focus) == 76);
static_assert(sizeof(ShotParameters) == 96 && offsetof(ShotParameters, origin_x) == 48 &&
              offsetof(ShotParameters, flags) == 64);

Shot Shot::of(const Scene& scene, const RenderSettings& settings) {
  return {scene.camera(settings.aspect()), settings};
}

/// Each of adaptive sampling's eight rounds looks one pixel further.
int Shot::apron() const { return settings.mode != Mode::Path ? 0 : settings.denoise ? Film::denoiser_reach + 8 : 8; }

CameraRays camera_rays(const Shot& shot, const Geometry& geometry) {
  const Camera& camera = shot.camera;
  const Basis basis = basis_of(camera);
  const Vec3 eye = camera.position - geometry.anchor;
  const double depth = std::max(-dot(eye, basis.forward), 0.0);
  const double rows = shot.settings.size.y;
  const double scene_size = geometry.bounds.finite() ? largest(geometry.bounds.size()) : 0;
  // So far that an endless floor ends within a pixel of its true horizon, but short of FAR.
  const double horizon = std::min(1e6 * (length(eye) + camera.distance() + scene_size), 1e17);
  const bool has_lens = shot.settings.mode == Mode::Path && !camera.orthographic;
  return {.centre = eye + basis.forward * depth,
          .depth = static_cast<float>(depth),
          .right = basis.right,
          .pixel_width = static_cast<float>(camera.height_at(depth) / rows),
          .up = basis.up,
          .pixel_spread = static_cast<float>(camera.orthographic ? 0 : camera.height_at(1) / rows),
          .forward = basis.forward,
          .horizon = static_cast<float>(horizon),
          .middle = Vec2(shot.settings.size) / 2.0 - Vec2(shot.film_region().origin),
          .aperture = has_lens ? static_cast<float>(camera.aperture) : 0,
          .focus = static_cast<float>(camera.focus > 0 ? camera.focus : camera.distance())};
}

ShotParameters shot_parameters(const Shot& shot, const Scene& scene, const Vec3& film_anchor) {
  const RenderSettings& settings = shot.settings;
  const Environment& environment = scene.lighting.environment;
  const std::optional<Vec3>& background = environment.background;
  const bool shows_gradient = environment.sky != environment.ground && !background && !settings.transparent;
  // A scene that leaves both the light and the camera to us gets a floor as well, unless it is endless.
  const Geometry& geometry = scene.geometry;
  const bool has_floor = scene.lighting.studio && shows_gradient && frames_itself(*scene.source.document) &&
                         scene.framing.finite() && !geometry.endless;
  const Vec3 up = environment.turn[1];
  const double floor_height =
      has_floor ? std::min(dot(scene.framing.low - geometry.anchor, up), dot(scene.framing.high - geometry.anchor, up))
                : 0;
  const auto flag = [](bool condition, uint bit) { return condition ? bit : 0; };
  const Region region = shot.film_region();
  return {.background = background.value_or(Vec3(0)),
          .exposure_factor = static_cast<float>(std::exp2(settings.exposure)),
          .floor_normal = up,
          .floor_height = static_cast<float>(floor_height),
          .anchor_shift = float4(geometry.anchor - film_anchor, 0),
          .origin_x = region.origin.x,
          .origin_y = region.origin.y,
          .width = region.size.x,
          .height = region.size.y,
          .flags = flag(settings.tone_curve, SHOT_TONE_CURVE) |
                   flag(settings.mode == Mode::Normal || settings.mode == Mode::Steps, SHOT_RAW) |
                   flag(settings.transparent || background, SHOT_TRANSPARENT) |
                   flag(!settings.transparent && background, SHOT_BACKDROP) |
                   flag(shot.is_one_shot(), SHOT_WITHOUT_FILM) | flag(settings.mode == Mode::Path, SHOT_PATHS) |
                   flag(settings.denoise || shot.keeps_floats, SHOT_GUIDES) |
                   flag(geometry.has_shadow_catcher || has_floor, SHOT_CATCHER) | flag(has_floor, SHOT_FLOOR) |
                   flag(settings.mode == Mode::Path && shows_gradient, SHOT_DITHER),
          .samples = static_cast<uint>(settings.sample_count()),
          .bounces = static_cast<uint>(settings.bounces),
          .seed = settings.seed,
          .glass_levels = static_cast<uint>(scene.geometry.within_glass.size()),
          .padding = {}};
}

}  // namespace isomarch
