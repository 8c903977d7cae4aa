// Pictures at extremes of size and distance, against the same pictures at ordinary ones.

#include "tests/render/support.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// `script` has a param `n`, which should not change its picture.
void expect_alike(const std::string& script, double ordinary, double extreme, const glm::ivec2& size = {160, 120}) {
  SCOPED_TRACE(script);
  const auto scene = [&](double n) {
    return lua_scene("local n = param('n', 0) " + script, {{"n", fmt::format("{}", n)}});
  };
  const ScenePtr tried = scene(extreme);
  EXPECT_EQ(tried->geometry.warning, "");
  EXPECT_TRUE(differs_only_at_edges(draw(tried, Mode::Draft, size), scene(ordinary), Mode::Draft));
}

TEST(Precision, KeepsRandomTreesAtAnySizeAndPlaceInAVastScene) {
  for (int seed = 0; seed < seed_count(24); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Picture extreme = draw(random_tree(seed, Vocabulary::Plain, Setting::Extreme), Mode::Draft, {96, 72});
    EXPECT_TRUE(differs_only_at_edges(extreme, random_tree(seed, Vocabulary::Plain, Setting::Ordinary), Mode::Draft));
  }
}

TEST(Precision, LightsTheFloorUnderAFarCamera) {
  for (const std::string lens : {"projection = 'orthographic', height = 2.5", "fov = math.deg(1.5 / n)",
                                 "projection = 'orthographic', height = 2.5, target = { n - 1, n - 1, n - 1 }"}) {
    for (const double distance : {2e3, 1e9}) {
      expect_alike("return { camera = { position = { n, n, n }, " + lens +
                       " }, objects = { plane { position = { 0, -0.5, 0 } }, box {} } }",
                   lens.starts_with("fov") ? 1e4 : 10, distance, {64, 720});
    }
  }
}

const std::string parts_far_apart = R"(local part = box { size = 0.01 } - sphere { radius = 0.006 }
  local objects = { part:translate(n, 0, 0), part:translate(-n - 1, 0, 0) } )";

TEST(Precision, KeepsTheCutsOfPartsThatLieFarApart) {
  for (const std::string camera : {"position = { n + 0.015, 0.01, 0.02 }, target = { n, 0, 0 }",
                                   "position = { n + 0.03, 0, 0.002 }, target = { -1e11, 0, 0 }",
                                   "position = { n + 3, 2, 4 }, target = { n, 0, 0 }, fov = 0.2"}) {
    const std::string script =
        fmt::format("{}return {{ objects = objects, camera = {{ {} }} }}", parts_far_apart, camera);
    expect_alike(script, 1e3, 1e8);
    if (camera.find("-1e11") == std::string::npos) expect_alike(script, 0, 500);
  }
}

TEST(Precision, FollowsACameraThatLeavesTheFilesOwn) {
  const auto scene = [](const char* n) {
    return lua_scene(
        "local n = param('n', 0) " + parts_far_apart +
            "return { objects = objects, camera = { position = { n + 0.015, 0.01, 0.02 }, target = { n, 0, 0 } } }",
        {{"n", n}});
  };
  const ScenePtr far_apart = scene("1e5");
  Shot shot = quick_shot(*far_apart, Mode::Normal);
  for (Vec3* point : {&shot.camera.position, &shot.camera.target}) point->x -= 2e5 + 1;
  renderer().set_scene(far_apart);
  const Picture other_part = renderer().render(shot);
  EXPECT_EQ(renderer().scene(), far_apart);
  EXPECT_TRUE(differs_only_at_edges(other_part, scene("0"), Mode::Normal));
}

TEST(Precision, KeepsAThinSlotInAVastSlabSquare) {
  for (const std::string cut :
       {"box { size = { n, 1, n }, position = { 0, -0.5, 0 } } - box { size = { 0.002, 0.002, 0.001 } }",
        "box { size = { n, 1, n }, position = { 0, -0.5, 0 } } - box { size = { n, 0.002, 0.001 } }",
        "box { size = n, position = { n / 3, -n / 2, 0 } } - box { size = 0.001, position = { 0, -0.0005, 0 } }"}) {
    for (const double size : {100.0, 1e6})
      expect_alike("return { camera = { position = { 0.002, 0.003, 0.004 } }, objects = { " + cut + " } }", 0.1, size);
  }
}

TEST(Precision, CastsAShadowOnAVastShapeOfAnyKind) {
  // Each has its top at y = 1.
  for (const std::string ground :
       {"sphere {}", "box { size = 2, rotation = { 0, 30, 0 } }", "cylinder { axis = 'z' }",
        "cone { top_radius = 0.5, height = 2 }", "capsule { from = { -1, 0, 0 }, to = { 1, 0, 0 }, radius = 1 }",
        "torus { radius = 0.75, axis = 'x' }", "ellipsoid { radii = { 2, 1, 3 } }",
        "prism { sides = 4, radius = 2 ^ 0.5, axis = 'z', rotation = { 0, 0, 45 } }",
        "plane { normal = { 1, 1, 0 }, rotation = { 0, 0, 45 }, position = { 1, 1, 0 } }", "circle {}:extrude {}",
        "polygon { points = { { -1, 1 }, { 0, -1 }, { 1, 1 } } }:extrude {}",
        "sphere { radius = 0.9 }:shell { thickness = 0.2 }",
        "menger { size = 2, iterations = 1, position = { 0.6, 0, 0 } }"}) {
    expect_alike("local ground = n == 0 and plane {} or (" + ground + R"():translate(0, -1, 0):scale(n)
      return { camera = { position = { 0, 4, 4 } }, lights = { sun {} }, environment = { color = 0.2 },
        objects = { ground, sphere { radius = 0.5, position = { 0, 0.5, 0 } } } })",
                 0, 6.4e6, {64, 48});
  }
}

TEST(Precision, KeepsCheckersAndTilesFarFromTheirOrigin) {
  const std::string view = "return { camera = { position = { n + 0.3, 4, 3 }, target = { n, 0, 0 } }, objects = { ";
  expect_alike(view + "plane { material = { color = checker {} } } } }", 0, 1e8);
  expect_alike(view + "(box { size = 0.6 } - sphere { radius = 0.4 }):tile { spacing = { 1, 0, 1 } } } }", 0, 1e8);
}

TEST(Precision, LeavesNoSkinWhereverAFlushCutLies) {
  for (int seed = 0; seed < seed_count(40); ++seed) {
    const ScenePtr scene = lua_scene(R"(math.randomseed(param("seed", 0))
      local function power(low, high) return 10 ^ (low + (high - low) * math.random()) end
      local width, size, away = power(0.7, 6), power(-4, 3), power(0, 6)
      local aside = (width / 2 - 1) * math.random()
      local holed = box { size = { width, 0.3, width }, position = { aside, 0, 0 } } - cylinder { height = 0.3 }
      local turn = math.random() * 6
      local axis, place = vec3(-math.sin(turn), math.cos(turn), 0), vec3(away, -away, 0) * size
      local distance = power(0, 3)
      return { objects = { holed:rotate(0, 360 * math.random(), 0):rotate(0, 0, math.deg(turn)):scale(size):translate(place) },
        camera = { position = place + axis * size * distance, target = place, fov = math.deg(0.8 / distance) } })",
                                     {{"seed", std::to_string(seed)}});
    const Picture picture = draw(scene, Mode::Normal, {48, 48});
    EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](const auto& pixel) { return pixel.a == 0; })) << "seed " << seed;
  }
}

}  // namespace
}  // namespace isomarch
