// The device's field against the reference's formulas, and its rays against a march with tiny steps.

#include "tests/render/field_test.hpp"

#include "kernels/layout.h"
#include "tests/render/reference_field.hpp"

#include <random>

namespace isomarch {
namespace {

std::vector<Vec3> random_points(size_t count, double extent) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> coordinate(-extent, extent);
  std::vector<Vec3> points(count);
  for (Vec3& point : points) point = {coordinate(random), coordinate(random), coordinate(random)};
  return points;
}

/// Returns the share of the rays that hit.
double expect_sound_rays(const Scene& scene, double step, double depth_allowed) {
  const glm::ivec2 size(24, 16);
  const device::CameraRays rays = camera_rays(quick_shot(scene, Mode::Normal, size), scene.geometry);
  DeviceBuffer camera;
  const Rows audits =
      run_kernel("audit_rays", scene.geometry, Rows(size.x * size.y), camera.upload(test_device(), &rays, sizeof rays),
                 size.x, static_cast<float>(step), 7.0F);
  double hits = 0;
  for (size_t i = 0; i < audits.size(); ++i) {
    EXPECT_LE(audits[i].x, depth_allowed) << "ray " << i << " passed through a solid";
    EXPECT_LE(audits[i].y, std::max(step, depth_allowed)) << "ray " << i << " hit nothing";
    EXPECT_LT(audits[i].z, 4000) << "ray " << i << " crawled";
    hits += audits[i].w;
  }
  return hits / static_cast<double>(audits.size());
}

TEST(Field, FollowsTheReferenceFormulasOnRandomTrees) {
  const std::vector<Vec3> points = random_points(256, 1.2);
  for (int seed = 0; seed < seed_count(40); ++seed) {
    const auto scene = random_tree(seed, Vocabulary::NoNoise);
    if (scene->geometry.tape.words.empty()) continue;
    const std::vector<double> values = device_values(scene->geometry, points);
    // Tiles and bends leave out copies that are too far away to move the surface, so there only the sign is fixed.
    const bool whole = std::ranges::none_of(scene->geometry.tape.words, [&](const glm::uvec2& word) {
      return (device::word_flags(word) & device::WORD_WARP) != 0 &&
             device::warp_type(scene->geometry.records[device::word_row(word) + device::ROW_PARAMETERS]) !=
                 device::WARP_TWIST;
    });
    for (size_t i = 0; i < points.size(); ++i) {
      const double expected = reference_value(*scene->source.document, points[i]);
      if (whole) {
        ASSERT_NEAR(values[i], expected, 1e-3) << "seed " << seed;
      } else if (std::abs(expected) > 1e-3) {
        ASSERT_EQ(values[i] < 0, expected < 0) << "seed " << seed << ": " << values[i] << " for " << expected;
      }
    }
  }
}

TEST(Field, OfProfilesHasKnownDistances) {
  const std::vector<std::tuple<std::string, Vec3, double>> cases{
      {"circle {}:extrude { depth = 2 }", {4, 0, 5}, 5},
      {"circle {}:extrude { depth = 2, round = 1 }", {3, 0, 4}, 4},
      {"(rectangle { size = { 4, 2 } }:rotate(90) - circle { radius = 0.5 }):extrude { depth = 9 }",
       {0, 1.75, 0},
       -0.25},
      {"circle { position = { 2, 0 } }:radial { count = 4 }:shell { thickness = 0.2 }:extrude { depth = 9 }",
       {0, -2, 0},
       0.9},
      {"circle { radius = 0.25, position = { -1, 0 } }:revolve {}", {0, 0, 2}, 0.75},
      // An edge on the axis is no surface.
      {"polygon { points = { { 0, -2 }, { 1, -2 }, { 1, 2 }, { 0, 2 } } }:revolve {}", {0.1, 0, 0}, -0.9},
      {"rectangle { size = { 4, 1 }, rotation = 90, position = { 0.5, 0 } }:revolve {}", {0.1, 0, 0}, -0.9},
  };
  for (const auto& [lua, point, distance] : cases)
    EXPECT_NEAR(device_values(lua_scene("return " + lua)->geometry, {point})[0], distance, 1e-3) << lua;
}

TEST(Field, FormulasComputeWhatTheySay) {
  const auto scene = lua_scene(R"(return formula { size = 1e4, values = { k = 3 }, expression =
    "-x^2 + k*sin(y)/cos(z/2) - atan2(y, x*z) + sqrt(abs(z))^3 + exp(x)*log(2 + y) + min(x, y, z) - max(x, 1/2) + 2^x + y^3 + (2+z)^-1.5 + pi" })");
  const std::vector<Vec3> points = random_points(64, 1);
  const std::vector<double> values = device_values(scene->geometry, points);
  for (size_t i = 0; i < points.size(); ++i) {
    const double x = points[i].x;
    const double y = points[i].y;
    const double z = points[i].z;
    EXPECT_NEAR(values[i],
                -x * x + 3 * std::sin(y) / std::cos(z / 2) - std::atan2(y, x * z) + std::pow(std::abs(z), 1.5) +
                    std::exp(x) * std::log(2 + y) + std::min({x, y, z}) - std::max(x, 0.5) + std::pow(2, x) +
                    y * y * y + std::pow(2 + z, -1.5) + pi,
                1e-4);
  }
}

/// A noise at points of the plane y = 0.
std::vector<double> noise_values(const std::string& noise, double scale = 1) {
  std::vector<Vec3> points = random_points(512, 20);
  for (Vec3& point : points) point *= Vec3(scale, 0, scale);
  return device_values(lua_scene("return plane {}:displace { amount = -1, noise = " + noise + " }")->geometry, points);
}

TEST(Noise, GraphsCombineTheirChildren) {
  const std::string perlin = "noise.perlin { octaves = 3, seed = 5 }";
  const std::string ridged = "noise.ridged { octaves = 2 }";
  const std::vector<double> a = noise_values(perlin);
  const std::vector<double> b = noise_values(ridged);
  const std::vector<double> control = noise_values("noise.voronoi {}");
  const std::string both = perlin + ", " + ridged;
  const std::vector<double> mixed = noise_values("noise.add { noise.multiply { " + both + " }, noise.min { " + both +
                                                 " }, noise.max { " + perlin + ", 0.1 } }");
  const std::vector<double> chosen =
      noise_values("noise.select { " + both + ", noise.voronoi {}, lower = 0.5, upper = 9, falloff = 0.1 }");
  const std::vector<double> slower = noise_values("noise.perlin { octaves = 3, seed = 5, frequency = 0.5 }", 2);
  const std::vector<double> unmoved = noise_values("noise.warp { " + perlin + ", 0 }");
  for (size_t i = 0; i < a.size(); ++i) {
    EXPECT_NEAR(mixed[i], a[i] * b[i] + std::min(a[i], b[i]) + std::max(a[i], 0.1), 1e-4);
    EXPECT_NEAR(chosen[i], glm::mix(a[i], b[i], glm::smoothstep(0.4, 0.6, control[i])), 1e-3);
    EXPECT_NEAR(slower[i], a[i], 1e-4);
    EXPECT_NEAR(unmoved[i], a[i], 1e-4);
  }
  EXPECT_NEAR(std::ranges::max(a), 0.9, 0.4);
  EXPECT_NEAR(std::ranges::min(a), -0.9, 0.4);
}

TEST(Noise, AGraphMayBeOfAnyLength) {
  const std::vector<double> one = noise_values("noise.perlin { octaves = 1 }");
  const std::vector<double> many = noise_values(R"((function()
    local sum = 0
    for _ = 1, 300 do sum = noise.add { noise.perlin { octaves = 1 }, sum } end
    return sum end)())");
  for (size_t i = 0; i < one.size(); ++i) EXPECT_NEAR(many[i], 300 * one[i], 0.01);
}

TEST(Rays, AgreeWithTinyStepsOnRandomTrees) {
  for (int seed = 0; seed < seed_count(16); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const auto scene = random_tree(seed, Vocabulary::Everything);
    if (!scene->geometry.tape.words.empty()) expect_sound_rays(*scene, 0.008, 0.002);
  }
}

TEST(Rays, NeedNoTuningInHardScenes) {
  for (const std::string object : {
           "box { size = { 1.5, 2, 0.03 } }:twist { rate = 400 }",
           R"(box { size = { 0.2, 0.1, 1 } }:array { count = { 30, 1, 1 }, spacing = 0.3 }
             :rotate(0, 4, 0):bend { radius = 0.8 })",
           "sphere { radius = 0.7 }:tile { spacing = { 0.5, 0, 0.6 } }",
           "plane {}:displace { amount = 0.6, noise = noise.ridged { frequency = 2, octaves = 5 } }",
           "formula { expression = '100 * (x^2 + y^2 + z^2 - 1 + 0.2 * sin(8 * x))', size = 3 }",
           "formula { expression = '0.001 * (x^4 + y^4 + z^4 - 1)', size = 3 }",
       }) {
    SCOPED_TRACE(object);
    EXPECT_GT(
        expect_sound_rays(*lua_scene("return { camera = { position = { 1, 2, 3 } }, objects = { " + object + " } }"),
                          0.002, 1e-4),
        0.1);
  }
}

}  // namespace
}  // namespace isomarch
