#include "scene/view/lighting.hpp"

#include "scene/assets/resolver.hpp"
#include "scene/document/axes.hpp"
#include "scene/math/transform.hpp"

namespace isomarch {
namespace {

Light read_light(const Table& table, const Mat3& upright) {
  const auto vector = [&](const char* key) {
    return table.find(key) != nullptr ? table[key].vec3() : upright * table[key].vec3();
  };
  Light light{.color = table["color"].color() * table["intensity"].number()};
  if (table.type->name == "sun") {
    light.direction = normalize(vector("direction"));
    light.radius = glm::radians(table["angle"].number()) / 2;
    return light;
  }
  light.position = vector("position");
  if (table.type->name == "point") {
    light.kind = Light::Kind::Point;
    light.radius = table["radius"].number();
  } else {
    light.kind = Light::Kind::Area;
    if (vector("target") == light.position) throw SceneError(table.place, "area.target: must differ from position");
    light.direction = normalize(vector("target") - light.position);
    light.up = upright[1];
    light.size = table["size"].vec2();
  }
  return light;
}

/// A warm key from the upper left of the automatic camera, a cool fill from its right and a rim from behind.
void light_studio(Lighting& lighting, double intensity, const Mat3& upright) {
  const auto softbox = [&](const Vec3& direction, const Vec3& color, double degrees) {
    lighting.lights.push_back(
        {.color = color * intensity, .direction = upright * normalize(direction), .radius = glm::radians(degrees)});
  };
  softbox({-0.6, 0.85, 0.5}, {0.92, 0.86, 0.78}, 14);
  softbox({1.0, 0.1, 0.35}, {0.09, 0.11, 0.14}, 20);
  softbox({0.3, 0.55, -1.0}, {0.36, 0.38, 0.42}, 12);
  lighting.environment.sky = Vec3(0.25, 0.27, 0.32) * intensity;
  lighting.environment.ground = Vec3(0.15, 0.155, 0.175) * intensity;
  lighting.environment.turn = upright;
  lighting.studio = true;
}

std::shared_ptr<const EnvironmentImage> load_image(const SceneInput& file, const Place& place, Resolver& resolver) {
  return resolver.load<EnvironmentImage>(file, "environment", [&] {
    const auto image = load_environment_image(file.path, place);
    return Asset{image, image->pixels.size() * sizeof(image->pixels[0])};
  });
}

}  // namespace

Lighting read_lighting(const Table& document, Resolver& resolver) {
  Lighting lighting;
  const Mat3 upright = scene_upright(document);
  for (const Value& light : document["lights"].items()) lighting.lights.push_back(read_light(light.table(), upright));

  const Table table = section(document, Family::Environment);
  Environment& environment = lighting.environment;
  environment.turn = upright;
  const double intensity = table["intensity"].number();
  const Value* color = table.find("color");
  const Value* sky = table.find("sky");
  const Value* ground = table.find("ground");
  if (const Value* image = table.find("image")) {
    environment.image = load_image(resolver.search(image->text(), table.place), table.place, resolver);
    environment.turn *= rotation({0, table["rotation"].number(), 0}).linear;
    environment.sky = environment.ground = Vec3(intensity);
  } else if (color != nullptr) {
    environment.sky = environment.ground = color->color() * intensity;
  } else if (sky != nullptr || ground != nullptr) {
    if (sky != nullptr) environment.sky = sky->color() * intensity;
    if (ground != nullptr) environment.ground = ground->color() * intensity;
  } else if (lighting.lights.empty()) {
    light_studio(lighting, intensity, studio_upright(document));
  }
  if (const Value* background = table.find("background")) {
    environment.transparent = background->is_text() && background->text() == "transparent";
    if (!environment.transparent) environment.background = background->color();
  }
  return lighting;
}

}  // namespace isomarch
