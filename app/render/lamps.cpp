#include "app/render/lamps.hpp"

#include "app/render/environment_map.hpp"
#include "kernels/light/lights.h"

#include <cmath>
#include <cstddef>
#include <span>

namespace isomarch {

using namespace device;

static_assert(sizeof(Lamp) == 80 && sizeof(LampNode) == 32 && offsetof(LampNode, second_child) == 20);
static_assert(sizeof(Lights) == 144 && offsetof(Lights, suns) == 96);

namespace {

/// Of the table by which an image is sampled. Its cells of a third of a degree are smaller than the sun.
const glm::uvec2 largest_table(1024, 512);

double brightness(const Vec3& color) { return (color.x + color.y + color.z) / 3; }

/// A lamp with what the tree needs: a ball that holds it, and what it gives a white surface at distance 1.
struct WeighedLamp {
  Lamp lamp;
  double radius;
  double power;
};

WeighedLamp weigh(const Light& light, const Vec3& anchor) {
  Lamp lamp{};
  lamp.kind = LIGHT_POINT;
  lamp.position = light.position - anchor;
  lamp.direction = light.direction;
  lamp.radius = static_cast<float>(light.radius);
  lamp.color = light.color;
  if (light.kind == Light::Kind::Point) return {lamp, light.radius, brightness(light.color)};
  if (light.kind == Light::Kind::Sun) {
    lamp.kind = LIGHT_SUN;
    lamp.position = float3(0);
    lamp.cone_height = static_cast<float>(2 * std::pow(std::sin(light.radius / 2), 2));
    return {lamp, 0, brightness(light.color)};
  }
  const Basis basis = basis_of(light.direction, light.up);
  const double area = light.size.x * light.size.y;
  lamp.kind = LIGHT_AREA;
  lamp.side_u = basis.right * light.size.x / 2.0;
  lamp.side_v = basis.up * light.size.y / 2.0;
  lamp.area = static_cast<float>(area);
  return {lamp, length(light.size) / 2, brightness(light.color) * area / (2 * pi)};
}

WeighedLamp weigh(const Emitter& emitter) {
  Lamp lamp{};
  lamp.kind = LIGHT_SHAPE;
  lamp.position = emitter.centre;
  lamp.radius = static_cast<float>(emitter.radius);
  lamp.color = emitter.radiance;
  lamp.shape = emitter.row;
  return {lamp, emitter.radius, brightness(emitter.radiance) * emitter.area / pi};
}

/// Halves the lamps along their longest side, reordering them so that each node holds a run.
void build_tree(std::span<WeighedLamp> sources, uint first_lamp, std::vector<LampNode>& tree) {
  Box centres;
  double power = 0;
  for (const WeighedLamp& source : sources) {
    centres = hull(centres, {Vec3(source.lamp.position), Vec3(source.lamp.position)});
    power += source.power;
  }
  double radius = 0;
  for (const WeighedLamp& source : sources)
    radius = std::max(radius, length(Vec3(source.lamp.position) - centres.centre()) + source.radius);
  const size_t index = tree.size();
  tree.push_back({centres.centre(), static_cast<float>(radius), static_cast<float>(power), 0, first_lamp,
                  static_cast<uint>(index + 2 * sources.size() - 1)});
  if (sources.size() == 1) return;

  const Vec3 size = centres.size();
  const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
  const size_t half = sources.size() / 2;
  std::ranges::nth_element(sources, sources.begin() + half, {},
                           [&](const WeighedLamp& source) { return source.lamp.position[axis]; });
  build_tree(sources.first(half), first_lamp, tree);
  tree[index].second_child = tree.size();
  build_tree(sources.subspan(half), first_lamp + half, tree);
}

/// Turns weights into running sums from above 0 to 1, and returns their total.
double accumulate(std::span<float> weights) {
  double total = 0;
  for (float& weight : weights) weight = static_cast<float>(total += weight);
  for (float& sum : weights) sum /= static_cast<float>(total);
  return total;
}

}  // namespace

void Lamps::upload_image(const std::shared_ptr<const EnvironmentImage>& image) {
  if (image == uploaded_image_ && image_.bytes() > 0) return;
  const EnvironmentImage white{1, 1, {glm::vec3(1)}};
  const EnvironmentImage& whole = image ? *image : white;
  const glm::ivec2 size = fitting_size(whole, device_.info);
  const bool fits = size == glm::ivec2(whole.width, whole.height);
  const EnvironmentImage smaller = fits ? EnvironmentImage() : reduced(whole, size);
  const EnvironmentImage& source = fits ? whole : smaller;
  table_size_ = min(glm::uvec2(source.width, source.height), largest_table);
  std::vector<float> table(size_t{table_size_.y} * (1 + table_size_.x));
  const auto row = [&](size_t y) { return std::span(table).subspan(table_size_.y + y * table_size_.x, table_size_.x); };

  Vec3 sum(0);
  for (size_t y = 0; y < static_cast<size_t>(source.height); ++y) {
    const auto level = [&](size_t at) { return std::cos(pi * static_cast<double>(at) / source.height); };
    const double share = (level(y) - level(y + 1)) / 2 / source.width;  // Of the whole sphere.
    for (size_t x = 0; x < static_cast<size_t>(source.width); ++x) {
      const Vec3 light = Vec3(source.pixels[y * source.width + x]) * share;
      sum += light;
      row(y * table_size_.y / source.height)[x * table_size_.x / source.width] += static_cast<float>(brightness(light));
    }
  }
  // Interpolation spreads a bright pixel into its neighbours, so their weights get a part of it; and none is zero.
  const std::vector<float> sharp = table;
  const auto floor = static_cast<float>(1e-3 * brightness(sum) / static_cast<double>(table.size()) + 1e-20);
  for (uint y = 0; y < table_size_.y; ++y) {
    for (uint x = 0; x < table_size_.x; ++x) {
      for (uint i = 0; i < 9; ++i) {
        const uint near_y = std::clamp(y + i / 3, 1U, table_size_.y) - 1;
        row(y)[x] +=
            sharp[table_size_.y + near_y * table_size_.x + (x + table_size_.x + i % 3 - 1) % table_size_.x] / 8 + floor;
      }
    }
    table[y] = static_cast<float>(accumulate(row(y)));
  }
  accumulate(std::span(table).first(table_size_.y));

  image_mean_ = sum;
  image_size_ = size;
  image_.upload(device_, texels_of(source));
  image_table_.upload(device_, table);
  uploaded_image_ = image;
}

void Lamps::upload(const Scene& scene) {
  std::vector<WeighedLamp> sources;
  for (const Light& light : scene.lighting.lights) sources.push_back(weigh(light, scene.geometry.anchor));
  for (const Emitter& emitter : scene.geometry.emitters) sources.push_back(weigh(emitter));
  std::erase_if(sources, [](const WeighedLamp& source) { return source.power <= 0; });
  const auto is_sun = [](const WeighedLamp& source) { return source.lamp.kind == LIGHT_SUN; };
  const auto suns = static_cast<uint>(std::stable_partition(sources.begin(), sources.end(), is_sun) - sources.begin());
  const std::span local = std::span(sources).subspan(suns);
  std::vector<LampNode> tree;
  if (!local.empty()) build_tree(local, suns, tree);

  std::vector<Lamp> lamps;
  std::vector<GlowingShape> glowing;
  double sun_power = 0;
  uint sized_lamps = 0;
  for (const WeighedLamp& source : sources) {
    if (source.lamp.kind == LIGHT_SHAPE) glowing.push_back({source.lamp.shape, static_cast<uint>(lamps.size())});
    if (source.lamp.kind != LIGHT_SHAPE && source.radius > 0) ++sized_lamps;
    lamps.push_back(source.lamp);
    if (lamps.size() <= suns) lamps.back().power_so_far = static_cast<float>(sun_power += source.power);
  }
  std::ranges::sort(glowing, {}, &GlowingShape::row);

  const Environment& environment = scene.lighting.environment;
  upload_image(environment.image);
  const Lights lights{
      .sky = float4(environment.sky, 0),
      .ground = float4(environment.ground, 0),
      .axes = {float4(environment.turn[0], 0), float4(environment.turn[1], 0), float4(environment.turn[2], 0)},
      .mean = float4((environment.sky + environment.ground) / 2.0 * image_mean_, 0),
      .suns = suns,
      .lamps = static_cast<uint>(lamps.size()),
      .image_width = environment.image ? image_size_.x : 0,
      .image_height = environment.image ? image_size_.y : 0,
      .table_width = table_size_.x,
      .table_height = table_size_.y,
      .glowing_shapes = static_cast<uint>(glowing.size()),
      .sized_lamps = sized_lamps,
      .sun_power = static_cast<float>(sun_power),
      .padding = {}};
  lights_.upload(device_, &lights, sizeof lights);
  lamps_.upload(device_, lamps);
  tree_.upload(device_, tree);
  glowing_.upload(device_, glowing);
}

size_t Lamps::bytes() const {
  return lights_.bytes() + lamps_.bytes() + tree_.bytes() + glowing_.bytes() + image_.bytes() + image_table_.bytes();
}

}  // namespace isomarch
