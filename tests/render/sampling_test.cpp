// Chi-square tests that each sampler follows the pdf that it reports.

#include "app/render/path_tracer.hpp"
#include "tests/render/embedded.hpp"
#include "tests/render/support.hpp"

#include <cmath>

namespace isomarch {
namespace {

constexpr int bins_across = 16;    // In z, and in the angle about it.
constexpr int points_across = 48;  // For integrating the pdf over a bin.
constexpr int side = bins_across * points_across;

cl::Program program() {
  return renderer().programs().get(
      {"#define FULL_MATERIALS\n#define SCENE_IMAGE 1\n#define SCENE_LAMPS 1\n#define SCENE_GLASS 1\n" +
       scene_prelude({}) + std::string(test_file("tests/render/sampling_test.cl"))});
}

int bin_of(const glm::vec4& direction) {
  const auto step = [](double share) { return std::clamp(static_cast<int>(share * bins_across), 0, bins_across - 1); };
  return step((direction.z + 1) / 2) * bins_across + step(std::atan2(direction.y, direction.x) / (2 * pi) + 0.5);
}

/// `arguments` lack only the last, the rows.
void expect_matching_pdf(ArgumentCursor arguments) {
  constexpr int count = side * side;
  constexpr int samples = 100'000;  // Few enough that the integration's error does not show.
  Rows given(2 * count, glm::vec4(0));
  for (int i = 0; i < count; ++i) {
    const int row = i / side;
    const double z = 2 * (row + 0.5) / side - 1;
    const double angle = 2 * pi * ((i % side + 0.5) / side - 0.5);
    given[2 * i + 1] = {std::sqrt(1 - z * z) * Vec2(std::cos(angle), std::sin(angle)), z, 0};
  }
  DeviceBuffer buffer;
  Rows found(given.size());
  test_device().run(arguments.finish(buffer.upload(test_device(), given)), given.size());
  test_device().queue.enqueueReadBuffer(buffer.get(), CL_TRUE, 0, buffer.bytes(), found.data());

  std::vector<double> expected(bins_across * bins_across);
  std::vector<double> observed(expected.size());
  for (int i = 0; i < count; ++i) {
    expected[bin_of(given[2 * i + 1])] += found[2 * i + 1][0] * 4 * pi / count * samples;
    if (i < samples && found[2 * i] != glm::vec4(0)) ++observed[bin_of(found[2 * i])];
  }
  double statistic = 0;
  double freedom = 0;
  Vec2 pooled(0, 5);  // Observed less expected, and expected, of the bins that are too small to judge.
  for (size_t i = 0; i < expected.size(); ++i) {
    if (expected[i] < 5) {
      pooled += Vec2(observed[i] - expected[i], expected[i]);
    } else {
      statistic += std::pow(observed[i] - expected[i], 2) / expected[i];
      ++freedom;
    }
  }
  statistic += pooled.x * pooled.x / pooled.y;
  EXPECT_GT(freedom, 20);
  EXPECT_LT(statistic, freedom + 4.5 * std::sqrt(2 * freedom));  // By chance, about once in 10,000 times.
}

TEST(Sampling, OfMaterialsFollowsItsPdf) {
  DeviceBuffer table;
  tabulate_albedo(test_device(), program(), table);

  struct Case {
    float transmission, specular, roughness, metallic;
    int inside;
  };
  cl::Kernel kernel(program(), "sample_material");
  for (const Case& c : {Case{0, 0, 0.5, 0, 0}, Case{0, 1, 0.4, 0, 0}, Case{0, 1, 0.5, 1, 0}, Case{0, 1, 1, 0.5, 0},
                        Case{1, 1, 0.6, 0, 0}, Case{1, 1, 0.6, 0, 1}}) {
    for (const float cosine : {0.8F, 0.25F}) {
      SCOPED_TRACE(testing::Message() << c.transmission << " " << c.roughness << " " << c.metallic << " " << c.inside
                                      << " " << cosine);
      expect_matching_pdf(ArgumentCursor(kernel).add(table.get(), c.transmission, c.specular, c.roughness, c.metallic,
                                                     cosine, c.inside));
    }
  }
}

TEST(Sampling, OfLightsFollowsItsPdf) {
  const auto scene =
      lua_scene(R"(return { objects = { sphere { position = { -2, 1, 1 }, material = { emission = 2 } } }, lights = {
    sun { angle = 60 }, sun { direction = { -1, 0, -1 }, angle = 90, intensity = 0.5 }, point { position = { 1, 2, -2 }, radius = 1.5, intensity = 9 },
    area { position = { 2, 1, 0 }, size = { 3, 2 }, intensity = 3 }, point { position = { 0, -1, 2 }, radius = 1.5, intensity = 9 } } })");
  auto image = std::make_shared<EnvironmentImage>(EnvironmentImage{16, 8, {}});
  for (int i = 0; i < 16 * 8; ++i) image->pixels.emplace_back(i * 37 % 11 / 10.0);
  scene->lighting.environment = {Vec3(1), Vec3(1), image, rotation({20, 40, 0}).linear, false, {}};
  Lamps lamps(test_device());
  lamps.upload(*scene);
  cl::Kernel kernel(program(), "sample_lights");
  expect_matching_pdf(ArgumentCursor(kernel).add(lamps.buffers(), glm::vec4(-scene->geometry.anchor, 0)));
}

}  // namespace
}  // namespace isomarch
