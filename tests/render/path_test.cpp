// The path tracer against answers that are known, each within 2%.

#include "tests/render/support.hpp"

#include <fmt/core.h>

#include <cmath>

namespace isomarch {
namespace {

double mean_light(const std::string& script, int bounces = 64, int samples = 256) {
  return mean(draw_linear(lua_scene(script), Mode::Path, samples, {12, 12}, bounces)).g;
}

/// The light that leaves a white matte floor at the origin.
double floor_light(const std::string& lights, const std::string& objects = "") {
  return mean_light(fmt::format(
      R"(return {{ camera = {{ position = {{ 0, 0.5, 4 }}, fov = 0.01 }}, lights = {{ {} }}, environment = {{ color = 0 }},
    objects = {{ plane {{ material = {{ color = 1, specular = 0 }} }}, {} }} }})",
      lights, objects));
}

void expect_within_2_percent(double found, double expected) { EXPECT_NEAR(found, expected, 0.02 * expected); }

TEST(Furnace, WhiteMaterialsLoseNoLight) {
  for (const char* material :
       {"specular = 0", "roughness = 0.3", "roughness = 0.6, clearcoat = 1", "metallic = 1, roughness = 0",
        "metallic = 1, roughness = 0.5", "metallic = 1, roughness = 1", "metallic = 0.5, roughness = 0.8",
        "transmission = 1, roughness = 0", "transmission = 1, roughness = 0.4", "transmission = 1, roughness = 1",
        "transmission = 1, roughness = 0.7, ior = 2.4", "transmission = 1, ior = 1"}) {
    SCOPED_TRACE(material);
    expect_within_2_percent(
        mean_light(
            fmt::format(R"(return {{ camera = {{ position = {{ 0, 0, 5 }}, fov = 18 }}, environment = {{ color = 1 }},
      objects = {{ sphere {{ material = {{ color = 1, {} }} }} }} }})",
                        material)),
        1);
  }
}

TEST(Furnace, AClosedGlowingRoomSumsItsBounces) {
  const std::string walls = "material = { color = 0.5, specular = 0, emission = 1 }";
  for (const std::string& room :
       {"sphere { radius = 3, " + walls + " }", "shell { box { size = 3 }, " + walls + " }"}) {
    const std::string scene =
        "return { camera = { position = { 0, 0, 1 } }, environment = { color = 0 }, objects = { " + room + " } }";
    expect_within_2_percent(mean_light(scene), 2);
    expect_within_2_percent(mean_light(scene, 0), 1.5);
  }
}

TEST(Lights, GiveAFloorWhatTheyShould) {
  expect_within_2_percent(floor_light("sun { direction = { 4, 3, 0 }, angle = 0 }"), 0.6);
  expect_within_2_percent(floor_light("sun { direction = { 4, 3, 0 }, angle = 50 }"), 0.6);
  expect_within_2_percent(floor_light("point { position = { 0, 2, 0 }, intensity = 3 }"), 0.75);
  expect_within_2_percent(floor_light("point { position = { 1.6, 1.2, 0 }, radius = 1 }"), 0.15);
  // The form factor of a square as wide as twice its height: 4/π × atan(1/√2) / √2.
  expect_within_2_percent(floor_light("area { position = { 0, 1, 0 }, size = 2 }"), 0.55413);
  EXPECT_EQ(floor_light("area { position = { 0, 1, 0 }, target = { 0, 2, 0 } }"), 0);
  const std::string glowing = "material = { color = 0, specular = 0, emission = 4 }";
  expect_within_2_percent(floor_light("", "sphere { radius = 0.5, position = { 0, 2, 0 }, " + glowing + " }"), 0.25);
  expect_within_2_percent(floor_light("", "box { size = { 2, 0.2, 2 }, position = { 0, 1.1, 0 }, " + glowing + " }"),
                          4 * 0.55413);
}

TEST(Lights, OfEveryKindAddUp) {
  std::string lights =
      "sun { direction = { 0, 1, 0 }, intensity = 0.25, angle = 30 }, sun { direction = { 4, 3, 0 } }, area { position "
      "= { 0, 1, 0 }, size = 2 }";
  double expected = 0.25 + 0.6 + 0.55413;
  for (int i = 0; i < 1000; ++i) {
    const Vec3 at(i % 40 - 20, 2 + i % 3, i / 40 - 12);  // NOLINT(bugprone-integer-division)
    lights += fmt::format(", point {{ position = {{ {}, {}, {} }}, radius = {}, intensity = 0.2 }}", at.x, at.y, at.z,
                          i % 2 * 0.4);
    expected += 0.2 * at.y / std::pow(length(at), 3);
  }
  expect_within_2_percent(floor_light(lights), expected);
}

TEST(Lights, AnImageLightsAFloorAndTurns) {
  // Bright in a patch 45° to 67.5° from the zenith, an eighth of the way round, on the side of +X.
  auto image = std::make_shared<EnvironmentImage>(EnvironmentImage{256, 128, std::vector(256 * 128, glm::vec3(0.25))});
  for (int i = 0; i < 32 * 16; ++i) image->pixels[(32 + i / 32) * 256 + 176 + i % 32] += 40;
  const double patch = 40.0 / 8 * (std::pow(std::sin(pi * 3 / 8), 2) - 0.5);
  const auto light = [&](const std::string& script, double degrees) {
    const auto scene = lua_scene(script);
    scene->lighting = {{}, {Vec3(1), Vec3(1), image, rotation({0, degrees, 0}).linear, false, {}}, false};
    return mean(draw_linear(scene, Mode::Path, 256, {8, 8})).g;
  };
  expect_within_2_percent(light("return { camera = { position = { 0, 3, 0 } }, objects = { plane { material = { color "
                                "= 1, specular = 0 } } } }",
                                70),
                          0.25 + patch);
  const std::string sky = "return { camera = { position = { 0, 0, 0 }, fov = 1, target = ";
  expect_within_2_percent(light(sky + "{ 3, 2, 0 } } }", 0), 40.25);
  expect_within_2_percent(light(sky + "{ 0, 2, -3 } } }", 90), 40.25);
}

TEST(Glass, AbsorbsByBeersLaw) {
  const auto through_slab = [](double ior) {
    return mean_light(fmt::format(
        R"(return {{ camera = {{ position = {{ 0, 0, 5 }}, fov = 0.1 }}, environment = {{ color = 1 }}, objects = {{ box {{ size = {{ 9, 9, 1 }},
      material = {{ color = 1, transmission = 1, roughness = 0, ior = {}, attenuation_color = 0.6, attenuation_distance = 0.5 }} }} }} }})",
        ior));
  };
  expect_within_2_percent(through_slab(1), 0.36);
  expect_within_2_percent(through_slab(1.5), 0.04 + 0.96 * 0.96 * 0.36 / (1 - 0.04 * 0.36));
}

TEST(Glass, ShowsAndLightsWhatLiesInside) {
  const auto seen = [](const std::string& inner) {
    return mean_light(
        R"(return { camera = { position = { 1, 0, 5 }, fov = 0.1 }, lights = { sun { direction = { 0, 0, 1 }, angle = 5 } },
      objects = { box { size = 2, material = { color = 1, transmission = 1, roughness = 0, ior = 1 } }, box { material = { specular = 0, )" +
        inner + " } } } }");
  };
  expect_within_2_percent(seen("color = 0, emission = 0.7"), 0.7);
  expect_within_2_percent(seen("color = 0.5"), 0.5);
}

TEST(Glass, LetsOutTheLightOfALampInside) {
  const char* const lamp = "point { position = { 0, 2, 0 }, intensity = 4 }";
  const auto globe = [](double kept) {
    return fmt::format(
        "sphere {{ radius = 0.5, position = {{ 0, 2, 0 }}, material = {{ color = 1, transmission = 1, "
        "roughness = 0, ior = 1, attenuation_color = {}, attenuation_distance = 0.5 }} }}",
        kept);
  };
  const double bare = floor_light(lamp);
  expect_within_2_percent(floor_light(lamp, globe(1)), bare);
  expect_within_2_percent(floor_light(lamp, globe(0.25)), 0.25 * bare);
}

TEST(Glass, MayHoldOrTouchOtherGlass) {
  const auto through = [](const std::string& objects) {
    return mean_light(
        R"(local function glass(tint) return { color = 1, transmission = 1, roughness = 0, attenuation_color = tint } end
      return { camera = { position = { 0, 0, 5 }, fov = 0.1 }, environment = { color = 1 }, objects = { )" +
        objects + " } }");
  };
  const double expected = 0.04 + 0.96 * 0.96 * 0.5 / (1 - 0.04 * 0.5);  // Two faces, and none between the kinds.
  expect_within_2_percent(through("box { size = 3, material = glass(1) }, box { material = glass(0.5) }"), expected);
  expect_within_2_percent(through("(box { size = 3 } - box {}):material(glass(1)), box { material = glass(0.5) }"),
                          expected);
}

const char* const still_life = R"(
  local s = param("scale", 1)
  return { camera = { position = { s, 2 * s, 4 * s }, aperture = 0.02 * s }, objects = { union { scale = s,
    plane { material = { roughness = 0.1 } }, sphere { radius = 0.5, position = { -1, 0.5, 0 }, material = { metallic = 1, roughness = 0 } },
    box { position = { 0.1, 0.5, 0 }, material = { transmission = 1, roughness = 0 } },
    union { torus { radius = 0.4, position = { 1.4, 0.25, 0 } }, sphere { radius = 0.3, position = { 1.4, 0.5, 0 } }, smooth = 0.2 } } } })";

TEST(Path, DoesNotDependOnScale) {
  const auto picture = [](const char* scale) {
    return draw_linear(lua_scene(still_life, {{"scale", scale}}), Mode::Path, 32, {64, 48});
  };
  const FloatImage usual = picture("1");
  for (const char* scale : {"0.001", "10000"}) {
    const FloatImage scaled = picture(scale);
    double change = 0;
    for (size_t i = 0; i < usual.pixels.size(); ++i) change += std::abs(scaled.pixels[i].g - usual.pixels[i].g);
    EXPECT_LT(change / static_cast<double>(usual.pixels.size()), 0.003) << scale;
  }
}

TEST(Path, AgreesWithDraftOnDirectLightAndHasNoAcne) {
  const ScenePtr scene = lua_scene(R"(return { camera = { position = { 1, 2, 4 } }, lights = { sun { angle = 0 } },
    objects = { union { material = { specular = 0 }, sphere { radius = 1e3, position = { 0, -1001, 0 } }, torus {}, cone {} } } })");
  const FloatImage path = draw_linear(scene, Mode::Path, 1, {96, 72}, 0);
  const FloatImage draft = draw_linear(scene, Mode::Draft, 1, {96, 72});
  int different = 0;
  for (size_t i = 0; i < path.pixels.size(); ++i)
    different += std::abs(path.pixels[i].g - draft.pixels[i].g) < 1e-3 ? 0 : 1;
  EXPECT_LE(different, 3);
  for (int x = 0; x < 12; ++x) EXPECT_NEAR(path.at(95 - x, 71).g, 0.8 * 2 / std::sqrt(7.25), 0.01);
}

TEST(Path, LeaksNoLightAtContacts) {
  for (const char* scale : {"0.001", "1", "10000"}) {
    const ScenePtr scene = lua_scene(R"(local s = param("scale", 1)
      return { camera = { position = { 0, 0.5 * s, 0 }, target = { s, 0, s }, fov = 100 }, lights = { sun { intensity = 100 } }, environment = { color = 100 },
        objects = { (plane {} + (box { size = 2, position = { 0, 1, 0 } } - box { size = { 1.98, 2, 1.98 }, position = { 0, 0.99, 0 } })):scale(s) } })",
                                     {{"scale", scale}});
    EXPECT_EQ(mean(draw_linear(scene, Mode::Path, 16, {64, 48})).g, 0) << scale;
  }
}

TEST(Path, GivesTheSameBytesHoweverItIsInterrupted) {
  const ScenePtr scene = lua_scene(still_life);
  Shot shot = quick_shot(*scene, Mode::Path, {48, 36});
  shot.settings.samples = 40;
  shot.settings.denoise = true;
  renderer().set_scene(scene);
  const Picture whole = renderer().render(shot);
  renderer().begin(shot);
  for (int samples = 1; samples <= 19; ++samples) {
    while (renderer().progress().samples < samples) renderer().advance(samples);
  }
  const std::vector<std::byte> saved = renderer().save_film();
  renderer().begin(shot);
  renderer().restore_film(saved, {19, 0});
  while (!renderer().finished()) renderer().advance();
  EXPECT_EQ(differing(whole, renderer().read_picture(), 0), 0);
  shot.settings.seed = 1;
  EXPECT_GT(differing(whole, renderer().render(shot), 0), 0.1);
}

/// The test device, as if it were of another kind or size.
Renderer renderer_like(bool gpu, size_t memory) {
  Device device = test_device();
  device.info.gpu = gpu;
  device.info.memory = memory;
  device.info.compute_units = 1;
  return Renderer(device);
}

TEST(Path, GivesTheSamePictureHoweverItsPathsAreBatchedAndShared) {
  const ScenePtr scene = lua_scene(still_life);
  Shot shot = quick_shot(*scene, Mode::Path, {83, 61});  // No whole number of tiles.
  shot.settings.samples = 7;
  const auto picture = [&](Renderer renderer) {
    renderer.set_scene(scene);
    renderer.render(shot);  // So that the pacer allows long launches.
    return renderer.render(shot);
  };
  const Picture shared = picture(renderer_like(true, 1 << 30));
  EXPECT_EQ(differing(shared, picture(renderer_like(true, 8 << 20)), 0), 0) << "a few rows in each batch";
  EXPECT_EQ(differing(shared, picture(renderer_like(true, 64 << 20)), 0), 0) << "a few samples in each batch";
  // That is another program, whose rounding may send a few paths elsewhere.
  EXPECT_LT(differing(shared, picture(renderer_like(false, 1 << 30)), 2), 0.01);
}

TEST(Path, KeepsPositionsInPlaceWhileTheSceneMoves) {
  const auto moment = [](const char* z) {
    return lua_scene("return { camera = { position = { 0, 0, 5 + param('z', 0) } }, objects = { sphere {} } }",
                     {{"z", z}});
  };
  renderer().set_scene(moment("0"));
  const Vec3 first_anchor = renderer().scene()->geometry.anchor;
  Shot shot = quick_shot(*renderer().scene(), Mode::Path, {1001, 1001});
  shot.region = {{500, 500}, {1, 1}};
  shot.settings.samples = 2;
  shot.keeps_floats = true;
  renderer().begin(shot);
  renderer().advance(1);
  renderer().set_scene(moment("4"));
  ASSERT_NE(renderer().scene()->geometry.anchor, first_anchor);
  renderer().keep_sampling(renderer().scene()->camera(1));
  renderer().advance();
  EXPECT_PRED2(is_close, Vec3(renderer().read_layer(Layer::Position).pixels[0]), Vec3(0, 0, 1));
}

TEST(Path, TheDenoiserNearsTheTruthAndFadesOut) {
  const ScenePtr scene = lua_scene(still_life);
  const auto picture = [&](int samples, bool denoise) {
    Shot shot = quick_shot(*scene, Mode::Path, {96, 72});
    shot.settings.samples = samples;
    shot.settings.denoise = denoise;
    shot.settings.seed = samples;
    renderer().set_scene(scene);
    return renderer().render(shot);
  };
  const Picture truth = picture(512, false);
  const std::array few{picture(4, false), picture(4, true)};
  const std::array many{picture(128, false), picture(128, true)};
  EXPECT_LT(differing(few[1], truth, 12), 0.5 * differing(few[0], truth, 12));
  EXPECT_LT(differing(many[1], truth, 6), differing(many[0], truth, 6));
  EXPECT_LT(differing(many[0], many[1], 6), 0.25 * differing(few[0], few[1], 6));
}

TEST(Path, ALensBlursAllButItsFocus) {
  const auto edge = [](double focus) {
    const ScenePtr scene = lua_scene(fmt::format(
        R"(return {{ camera = {{ position = {{ 0, 0, 4 }}, fov = 1, aperture = 0.2, focus = {}, target = {{ 0, 0, 0 }} }},
      environment = {{ background = "transparent" }}, objects = {{ box {{ size = {{ 4, 4, 0.001 }}, position = {{ 2.1, 0, 0 }} }} }} }})",
        focus));
    return mean(draw_linear(scene, Mode::Path, 512, {4, 4})).a;
  };
  EXPECT_EQ(edge(4), 0);
  EXPECT_NEAR(edge(2), 0.1955, 0.01);  // The part of a disc beyond half its radius.
}

TEST(Path, ACatcherShowsOnlyItsShadow) {
  const auto pixel = [](const std::string& x) {
    return mean(draw_linear(lua_scene("return { camera = { position = { " + x + ", 1, 0 }, target = { " + x +
                                      R"(, 0, 0 }, fov = 0.1 }, environment = { color = 1, background = "transparent" },
      objects = { plane { material = { shadow_catcher = true } }, sphere { position = { 0, 2.5, 0 }, material = { color = 0, specular = 0 } } } })"),
                            Mode::Path, 256, {8, 8}));
  };
  EXPECT_NEAR(pixel("0").a, 0.16, 0.004);  // The ball's form factor.
  EXPECT_EQ(pixel("0").g, 0);
  EXPECT_LT(pixel("500").a, 1e-4);
}

TEST(Path, ABareShapeStandsOnTheStudioFloor) {
  const auto picture = [](const std::string& script) {
    return draw_linear(lua_scene(script), Mode::Path, 32, {24, 24});
  };
  const FloatImage nothing = picture("return {}");
  const FloatImage ball = picture("return sphere {}");
  EXPECT_LT(ball.at(12, 19).g, 0.8 * nothing.at(12, 19).g);
  EXPECT_LT(picture("return sphere {} + sphere { radius = 0.1 }").at(12, 19).g, 0.8 * nothing.at(12, 19).g);
  EXPECT_NEAR(ball.at(0, 0).g, nothing.at(0, 0).g, 0.01);
  EXPECT_EQ(renderer().read_layer(Layer::Depth).at(1, 22).x, 0);
  EXPECT_EQ(picture("return { objects = { sphere {} }, environment = { background = 'transparent' } }").at(1, 22).a, 0);
}

TEST(Path, KeepsLayersOfWhatItSeesFirst) {
  draw_linear(lua_scene("return { camera = { position = { 7, 0, 5 }, target = { 7, 0, 0 }, fov = 0.1 }, objects = { "
                        "box {}, sphere { position = { 7, 0, 0 }, material = { color = 0.3 } } } }"),
              Mode::Path, 4, {1, 1});
  const auto layer = [](Layer which) { return Vec3(renderer().read_layer(which).pixels[0]); };
  EXPECT_PRED2(is_close, layer(Layer::Albedo), Vec3(0.3));
  EXPECT_PRED2(is_close, layer(Layer::Normal), Vec3(0, 0, 1));
  EXPECT_PRED2(is_close, layer(Layer::Position), Vec3(7, 0, 1));
  EXPECT_NEAR(layer(Layer::Depth).x, 4, 0.01);
  EXPECT_EQ(layer(Layer::Object).x, 2);
}

}  // namespace
}  // namespace isomarch
