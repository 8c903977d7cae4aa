#pragma once

#include "scene/assets/environment_image.hpp"
#include "scene/document/value.hpp"

#include <filesystem>
#include <optional>

namespace isomarch {

class Resolver;

struct Light {
  enum class Kind { Sun, Point, Area };
  Kind kind = Kind::Sun;
  Vec3 color{1};  // Times the intensity.
  Vec3 position{0};
  /// Unit: towards a sun, or the way that an area light faces.
  Vec3 direction{0, 1, 0};
  /// A sun's angular radius in radians, or a point light's radius.
  double radius = 0;
  Vec2 size{0};
  Vec3 up{0, 1, 0};  // Towards the top of an area light.
};

struct Environment {
  // Times the intensity. With an image both are the intensity alone.
  Vec3 sky{0};
  Vec3 ground{0};
  std::shared_ptr<const EnvironmentImage> image;
  /// Takes the sky and the image, which have +Y up, into the scene.
  Mat3 turn{1};
  bool transparent = false;
  std::optional<Vec3> background;
};

struct Lighting {
  std::vector<Light> lights;
  Environment environment;
  bool studio = false;  // The scene names no light of its own.
};

/// The lights and environment of a document, or studio lighting if it names neither.
Lighting read_lighting(const Table& document, Resolver& resolver);

}  // namespace isomarch
