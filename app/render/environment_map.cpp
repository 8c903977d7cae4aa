#include "app/render/environment_map.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace isomarch {
namespace {

static_assert(sizeof(Texel) == 6);

Texel texel_of(const glm::vec3& color) {
  constexpr unsigned bits = 13;
  constexpr unsigned float_bits = 23;
  // The largest channel, rounded as it will be, sets the unit. `exponent` is that of the unit as a float.
  const unsigned top = std::bit_cast<unsigned>(std::max({color.x, color.y, color.z, 1e-30F}));
  const unsigned exponent = ((top + (1U << (float_bits - bits))) >> float_bits) - (bits - 1);
  const glm::uvec3 mantissas(glm::dvec3(max(color, 0.0F) / std::bit_cast<float>(exponent << float_bits)) + 0.5);
  return (mantissas << 3U) | (glm::uvec3(exponent, exponent >> 3, exponent >> 6) & 7U);
}

/// Calls `use(index, share)` for each of `count` source pixels under pixel `at` of `fewer`. `measure` is the size of
/// everything up to a place from 0 to 1.
void for_each_under(int at, int fewer, int count, const auto& measure, const auto& use) {
  const double start = 1.0 * at / fewer;
  const double end = (at + 1.0) / fewer;
  for (int i = at * count / fewer; i * fewer < (at + 1) * count; ++i) {
    const double overlap = measure(std::min((i + 1.0) / count, end)) - measure(std::max(1.0 * i / count, start));
    use(i, static_cast<float>(overlap / (measure(end) - measure(start))));
  }
}

}  // namespace

std::vector<Texel> texels_of(const EnvironmentImage& image) {
  std::vector<Texel> texels(image.pixels.size());
  std::ranges::transform(image.pixels, texels.begin(), texel_of);
  return texels;
}

glm::ivec2 fitting_size(const EnvironmentImage& image, const DeviceInfo& device) {
  const size_t most_texels = std::max<size_t>(std::min(device.largest_buffer, device.memory / 4) / sizeof(Texel), 1);
  for (int factor = 1;; ++factor) {
    const glm::ivec2 size = divide_up(glm::ivec2(image.width, image.height), glm::ivec2(factor));
    if (Region{{0, 0}, size}.pixels() <= most_texels) return size;
  }
}

EnvironmentImage reduced(const EnvironmentImage& image, const glm::ivec2& size) {
  EnvironmentImage result{size.x, size.y, std::vector(Region{{0, 0}, size}.pixels(), glm::vec3(0))};
  const auto cap_area = [](double place) { return 1 - std::cos(pi * place); };
  for (int y = 0; y < size.y; ++y) {
    std::vector row(image.width, glm::vec3(0));
    for_each_under(y, size.y, image.height, cap_area, [&](size_t source_y, float share) {
      for (size_t x = 0; x < row.size(); ++x) row[x] += image.pixels[source_y * row.size() + x] * share;
    });
    for (int x = 0; x < size.x; ++x) {
      glm::vec3& pixel = result.pixels[static_cast<size_t>(y) * size.x + x];
      for_each_under(x, size.x, image.width, std::identity(), [&](int i, float share) { pixel += row[i] * share; });
    }
  }
  return result;
}

std::string environment_warning(const Scene& scene, const Shot& shot, const DeviceInfo& device) {
  const EnvironmentImage* image = scene.lighting.environment.image.get();
  if (image == nullptr || shot.camera.orthographic || shot.settings.mode >= Mode::Normal) return {};
  const glm::ivec2 size = fitting_size(*image, device);
  // A flat mirror shows as much as the background does, so hiding that makes no difference.
  const double pixel_angle = shot.camera.height_at(1) / shot.settings.size.y;
  if (size == glm::ivec2(image->width, image->height) || pixel_angle >= pi / size.y) return {};
  return fmt::format(
      "the environment image is reduced from {}×{} to {}×{} to fit the device's memory, so it looks softer",
      image->width, image->height, size.x, size.y);
}

}  // namespace isomarch
