#pragma once

#include "app/render/picture.hpp"
#include "kernels/shot.h"
#include "scene/scene.hpp"

namespace isomarch {

/// One picture of a scene.
struct Shot {
  Camera camera;
  RenderSettings settings;
  /// The part of the picture to render; all of it if empty. Each pixel comes out as it does in the whole, but for
  /// those within `apron` of an edge that is not the picture's.
  Region region{};
  /// Whether `Renderer::read_layer` will be called. If not, the film keeps only what the 8-bit picture needs.
  bool keeps_floats = false;

  bool operator==(const Shot&) const = default;

  /// The scene's own camera, for these settings or its own.
  static Shot of(const Scene& scene, const RenderSettings& settings);
  static Shot of(const Scene& scene) { return of(scene, scene.settings); }

  Region film_region() const { return region.pixels() > 0 ? region : Region{{0, 0}, settings.size}; }
  bool is_one_shot() const { return !keeps_floats && settings.mode != Mode::Path && settings.sample_count() == 1; }
  /// A picture so large that it is drawn in small tiles and batches, in under 1 GB of the device's memory.
  bool is_poster() const { return Region{{0, 0}, settings.size}.pixels() > size_t{8192} * 8192; }
  /// How many pixels around a pixel have a say in it.
  int apron() const;
};

device::CameraRays camera_rays(const Shot& shot, const Geometry& geometry);
device::ShotParameters shot_parameters(const Shot& shot, const Scene& scene, const Vec3& film_anchor);

}  // namespace isomarch
