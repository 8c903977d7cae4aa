// Pictures whose pixels are known.

#include "kernels/light/lights.h"
#include "tests/render/support.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

using Pixel = glm::vec<4, std::uint8_t>;

Vec3 normal_at(const Picture& picture, int x, int y) { return Vec3(picture.at(x, y)) / 127.5 - 1.0; }

double coverage(const Picture& picture) {
  return static_cast<double>(std::ranges::count(picture.pixels, 255, &Pixel::a)) /
         static_cast<double>(picture.pixels.size());
}

Vec3 centre_color(const std::string& script) {
  return draw_linear(lua_scene(script), Mode::Draft, 1, {1, 1}).pixels[0];
}

/// Seen from straight above, under a uniform light of 1.
Vec3 color_from_above(const std::string& objects, double x = 0, double z = 0) {
  return centre_color(
      fmt::format("return {{ environment = {{ color = 1 }}, camera = {{ position = {{ {0}, 9, {1} }}, target = {{ {0}, "
                  "0, {1} }}, fov = 0.1 }}, objects = {{ {2} }} }}",
                  x, z, objects));
}

/// Something of everything plain, scaled and moved with its camera.
Picture placed(double scale, double shift) {
  return draw(lua_scene(R"(
    local function place(v) return vec3(v) * param("scale", 1) + param("shift", 0) end
    local scene = union { plane {}, smooth = 0.1, sphere { radius = 0.5, position = { -1, 0.4, 0 } } }
      + (box { position = { 0.2, 0.5, 0 } } - cylinder { radius = 0.3, position = { 0.2, 0.5, 0 } })
      + torus { radius = 0.4, tube = 0.1, position = { 1.3, 0.5, 0 }, rotation = { 50, 0, 0 } }
    return { camera = { position = place { 1, 3, 4 }, target = place { 0, 0.3, 0 } },
      objects = { scene:scale(param("scale", 1)):translate(place { 0, 0, 0 }) } })",
                        {{"scale", fmt::format("{}", scale)}, {"shift", fmt::format("{}", shift)}}),
              Mode::Draft);
}

TEST(Picture, DoesNotDependOnScaleOrPlace) {
  const Picture usual = placed(1, 0);
  EXPECT_LE(differing(usual, placed(1e-3, 0), 2), 0.001);
  EXPECT_LE(differing(usual, placed(1e4, 0), 2), 0.001);
  EXPECT_LE(differing(usual, placed(1, 1e7), 2), 0.001);
}

TEST(Picture, OfABallHasItsOutlineAndNormals) {
  const Picture picture = draw(lua_scene("return { camera = { position = { 0, 0, 5 }, projection = 'orthographic', "
                                         "height = 4 }, objects = { sphere {} } }"),
                               Mode::Normal, {101, 101});
  EXPECT_NEAR(coverage(picture), pi / 16, 0.002);
  EXPECT_PRED2(is_close, normal_at(picture, 50, 50), Vec3(0, 0, 1));
  EXPECT_PRED2(is_close, normal_at(picture, 65, 40), Vec3(0.594, 0.396, 0.7));
}

TEST(Picture, LookingStraightDownOrUpHasXToTheRight) {
  for (const char* height : {"5", "-5"}) {
    const Picture picture = draw(lua_scene(fmt::format("return {{ camera = {{ position = {{ 0, {}, 0 }} }}, objects = "
                                                       "{{ sphere {{ radius = 0.5, position = {{ 1, 0, 0 }} }} }} }}",
                                                       height)),
                                 Mode::Normal);
    EXPECT_EQ(picture.at(113, 60).a, 255);
    EXPECT_EQ(picture.at(47, 60).a, 0);
  }
}

TEST(Picture, FromInsideASolidShowsItsWall) {
  const std::string room =
      "return { camera = { position = { 0, 0, 0 }, target = { 0, 0, -1 } }, objects = { box { size = 4 } }, lights = { "
      "point { position = { 0, 0, 0 } } } }";
  const Picture picture = draw(lua_scene(room), Mode::Normal);
  EXPECT_EQ(coverage(picture), 1);
  EXPECT_PRED2(is_close, normal_at(picture, 80, 60), Vec3(0, 0, 1));
  EXPECT_PRED2(is_close, centre_color(room), Vec3(0.8 / 4));
}

TEST(Picture, FromFarAwayIsOrthographic) {
  const std::string objects = "objects = { box {} - sphere { radius = 0.6 }, torus { tube = 0.05 } } }";
  const Picture far = draw(
      lua_scene("return { camera = { position = { 3e6, 4e6, 12e6 }, fov = math.deg(2e-7) }, " + objects), Mode::Normal);
  const Picture near = draw(
      lua_scene("return { camera = { position = { 3, 4, 12 }, projection = 'orthographic', height = 2.6 }, " + objects),
      Mode::Normal);
  EXPECT_LE(differing(near, far, 2), 0.001);
}

TEST(Picture, OfThinThingsHasNoHoles) {
  const auto covered = [](const std::string& object) {
    return coverage(
        draw(lua_scene("return { camera = { position = { 1, 4, 2 }, fov = 10 }, objects = { " + object + " } }"),
             Mode::Normal));
  };
  EXPECT_EQ(covered("box { size = { 9, 1e-6, 9 }, rotation = { 5, 9, 2 } }"), 1);
  EXPECT_EQ(covered("box { size = { 900, 1e-9, 900 }, rotation = { 5, 9, 2 }, position = { 0, -50, 0 } }"), 1);
  EXPECT_EQ(covered("(box { size = 3 } - box { size = 2.999 }) & plane {}"), 1);
  EXPECT_EQ(covered("sphere { radius = 2 }:shell { thickness = 0.001 } & plane {}"), 1);
  EXPECT_EQ(covered("sphere { scale = { 3, 1e-3, 3 } }"), 1);
}

TEST(Picture, OfAScaledShapeIsThatOfTheSizedOne) {
  const auto normals = [](const std::string& object) {
    return draw(lua_scene("return { camera = { position = { 2, 3, 5 } }, objects = { " + object + " } }"),
                Mode::Normal);
  };
  EXPECT_LE(differing(normals("box { scale = { 3, -0.1, 1 } }"), normals("box { size = { 3, 0.1, 1 } }"), 2), 0.001);
  EXPECT_LE(differing(normals("sphere { scale = { 2, 0.3, -1 } }"), normals("ellipsoid { radii = { 2, 0.3, 1 } }"), 3),
            0.001);
  EXPECT_LE(differing(normals("cone { scale = { 1, -1, 1 } }"), normals("cone { radius = 0, top_radius = 1 }"), 2),
            0.001);
  EXPECT_LE(
      differing(normals("box { size = { 2, 1, 0.5 }, matrix = { { 0, -1, 0, 1 }, { 1, 0, 0, 0 }, { 0, 0, 1, 0 } } }"),
                normals("box { size = { 1, 2, 0.5 }, position = { 1, 0, 0 } }"), 2),
      0.001);
}

TEST(Picture, OfAPlaneReachesTheHorizon) {
  for (const std::string ground : {"plane {}", "plane {} - sphere { radius = 0.4 }",
                                   "union { plane {}, sphere { radius = 0.3 }, smooth = 0.2 }"}) {
    for (const bool prune : {true, false}) {
      const ScenePtr scene = lua_scene(
          "return { camera = { position = { 0, 1, 5 }, target = { 0, 1, 0 } }, objects = { " + ground + " } }");
      EXPECT_EQ(coverage(draw(scene, Mode::Normal, {16, 2000}, renderer(prune))), 0.5) << ground;
    }
  }
}

TEST(Picture, OfASmallThingIgnoresAVastScene) {
  const std::string start =
      "return { camera = { position = { 0.01, 0.02, 0.03 } }, objects = { sphere { radius = 4e-4 }:array { count = 12, "
      "spacing = 1e-3 }";
  const Picture alone = draw(lua_scene(start + " } }"), Mode::Normal);
  EXPECT_GT(coverage(alone), 0.1);
  EXPECT_LE(
      differing(alone, draw(lua_scene(start + ", torus { radius = 300, position = { 90, 500, 0 } } } }"), Mode::Normal),
                2),
      0.002);
}

TEST(Picture, OfNothingIsTheBackground) {
  for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(37, 11)}) {
    for (const Mode mode : {Mode::Draft, Mode::Path}) {
      const Picture picture =
          draw(lua_scene("return { render = { exposure = 3 }, environment = { background = '#336699' } }"), mode, size);
      EXPECT_EQ(picture.size, size);
      EXPECT_EQ(std::ranges::count(picture.pixels, Pixel(0x33, 0x66, 0x99, 255)), size.x * size.y);
    }
  }
}

TEST(Picture, FramesItsObjects) {
  for (const glm::ivec2 size : {glm::ivec2(160, 40), glm::ivec2(40, 160)}) {
    const Picture picture =
        draw(lua_scene("return box { size = { 300, 200, 100 }, position = { 5000, 0, 0 } }"), Mode::Normal, size);
    EXPECT_GT(coverage(picture), 0.08);
    for (int x = 0; x < size.x; ++x) EXPECT_EQ(picture.at(x, 0).a + picture.at(x, size.y - 1).a, 0);
    for (int y = 0; y < size.y; ++y) EXPECT_EQ(picture.at(0, y).a + picture.at(size.x - 1, y).a, 0);
  }
}

TEST(Picture, ACutterFlushWithAFaceLeavesNoSkin) {
  for (const std::string tube :
       {"box { size = { 4, 1, 4 } } - cylinder {}",
        "box { size = { 4, 1, 4 } } - box { position = { 0, 0.5, 0 } }:mirror { axes = 'y' }",
        "box { size = { 4, 1, 4 } } - box { size = { 1, 0.3, 1 } }:tile { spacing = { 0, 0.3, 0 } }",
        "(cylinder { radius = 2, height = 0.3 } - box { size = { 1, 0.3, 1 } }):rotate(3, 40, 4)",
        R"(box { size = { 4, 0.7, 4 }, position = { 0, 0.1, 0 } }
          - (box { size = { 1, 0.35, 1 }, position = { 0, 0.275, 0 } } + box { position = { 0, -0.3, 0 } }))"}) {
    for (const bool prune : {true, false}) {
      const ScenePtr scene =
          lua_scene("return { camera = { position = { 0, 9, 0 }, fov = 3 }, objects = { " + tube + " } }");
      EXPECT_EQ(coverage(draw(scene, Mode::Normal, {60, 60}, renderer(prune))), 0) << tube;
    }
  }
}

TEST(Draft, FollowsItsFormula) {
  const std::string start =
      R"(return { camera = { position = { 0, 3, 3 }, fov = 0.1 }, environment = { sky = 0.3, ground = 0.1 },
    lights = { sun { direction = { 4, 3, 0 }, intensity = 2 }, point { position = { 0, 2, 0 }, color = { 1, 0, 0 } } },
    objects = { plane { material = { color = 0.5, emission = { 0, 0, 1 }, emission_strength = 0.25 } })";
  EXPECT_PRED2(is_close, centre_color(start + " } }"), 0.5 * (0.2 + 2 * 0.6 + Vec3(0.25, 0, 0)) + Vec3(0, 0, 0.25));
  EXPECT_PRED2(is_close, centre_color(start + ", sphere { position = { 4, 3, 0 } } } }"),
               0.5 * (0.2 + Vec3(0.25, 0, 0)) + Vec3(0, 0, 0.25));
}

TEST(Draft, AveragesItsSamples) {
  const ScenePtr scene =
      lua_scene(R"(return { camera = { position = { 0, 0, 5 }, projection = "orthographic", height = 1 },
    environment = { color = 1, background = "transparent" }, objects = { box { size = 4, position = { -2.25, 0, 0 } } } })");
  const glm::vec4 pixel = draw_linear(scene, Mode::Draft, 16, {1, 1}).pixels[0];
  EXPECT_NEAR(pixel.a, 0.25, 1e-5);
  EXPECT_NEAR(pixel.r, 0.25 * 0.8, 1e-5);
  EXPECT_EQ(renderer().read_picture().pixels[0].a, 64);
}

TEST(Display, FollowsTheToneCurves) {
  const auto shown = [](const std::string& light, const std::string& settings) {
    return glm::ivec3(
        draw(lua_scene("return { environment = { color = " + light + " }, render = { " + settings + " } }"),
             Mode::Draft, {1, 1})
            .pixels[0]);
  };
  EXPECT_EQ(shown("{ 0.5, 0.002, 7 }", "tonemap = 'none'"), glm::ivec3(188, 7, 255));
  EXPECT_EQ(shown("0.125", "tonemap = 'none', exposure = 2"), glm::ivec3(188));
  EXPECT_EQ(shown("0.54", ""), glm::ivec3(188));  // Below the knee it only takes 0.04 away.
  EXPECT_EQ(shown("1", ""), glm::ivec3(240));     // 1 - 0.24² / 0.44
}

TEST(Materials, OfCutFacesComeFromThePartUnlessTheCutterNamesOne) {
  const std::string parts =
      "union { box { position = { -0.5, 0, 0 }, material = { color = { 1, 0, 0 } } }, box { position = { 0.5, 0, 0 }, "
      "material = { color = { 0, 1, 0 } } } }";
  EXPECT_PRED2(is_close, color_from_above(parts + " - plane { normal = { 0, -1, 0 } }", -0.5), Vec3(1, 0, 0));
  EXPECT_PRED2(is_close, color_from_above("intersection { material = { color = 0 }, " + parts + ", plane {} }", 0.5),
               Vec3(0, 1, 0));
  EXPECT_PRED2(is_close,
               color_from_above(parts + " - plane { normal = { 0, -1, 0 }, material = { color = { 0, 0, 1 } } }", 0.5),
               Vec3(0, 0, 1));
}

TEST(Materials, OfACutterKeepToItsOwnFaces) {
  const ScenePtr scene = lua_scene(R"(return { environment = { color = 1 },
    camera = { position = { 0, 0, 9 }, projection = "orthographic", height = 4 }, objects = { difference {
      box { size = 4, material = { color = { 1, 0, 0 } } }, sphere { radius = 0.5, material = { color = { 0, 1, 0 } } },
      box { size = { 9, 9, 4 }, position = { 0, 0, 2 } } } } })");
  for (const bool prune : {true, false}) {
    const Picture picture = draw(scene, Mode::Draft, {200, 200}, renderer(prune));
    for (int x = 100; x < 200; ++x) EXPECT_EQ(picture.at(x, 100).g > picture.at(x, 100).r, x < 125) << x;
  }
}

TEST(Picture, OfAGrownAndTurnedFractalKeepsItsCorners) {
  const ScenePtr scene =
      lua_scene(R"(return { camera = { position = { 0, 0, 9 }, projection = "orthographic", height = 5 },
    objects = { menger { size = 2, iterations = 1, rotation = { 0, 0, 45 } }:offset { distance = 0.5 } } })");
  const Picture picture = draw(scene, Mode::Normal, {200, 200});
  // The corner lies 1.5 √2 from the middle, which is 84.85 pixels, and so within pixel 184.
  EXPECT_EQ(picture.at(183, 100).a, 255);
  EXPECT_EQ(picture.at(185, 100).a, 0);
}

TEST(Materials, OfTheSmallerPartShowInACutawayAndOnASharedFace) {
  const std::string core = "sphere { radius = 0.4, material = { color = 0.2 } }";
  for (const std::string& parts : {"(sphere {} + " + core + ")", "(" + core + " + sphere {})"}) {
    EXPECT_PRED2(is_close, color_from_above(parts + " & plane {}", 0.3), Vec3(0.2));
    EXPECT_PRED2(is_close, color_from_above(parts + " & plane {}", 0.5), Vec3(0.8));
  }
  EXPECT_PRED2(is_close, color_from_above("box { size = { 4, 1, 4 } }, cylinder { material = { color = 0.2 } }", 0.3),
               Vec3(0.2));
}

TEST(Materials, OfAFormulaWithTinyValuesKeepToIt) {
  const ScenePtr scene = lua_scene(R"lua(return {
    camera = { position = { 0, 9, 0 }, projection = "orthographic", height = 2 }, environment = { color = 1 },
    objects = { torus { radius = 0.6, tube = 0.6, material = { color = 1 } },
      formula { expression = "1e-6 * (x^2 + y^2 + z^2 - 0.01)", material = { color = 0 } } } })lua");
  const FloatImage picture = draw_linear(scene, Mode::Draft, 1, {20, 20});
  for (int x = 12; x < 20; ++x) EXPECT_FLOAT_EQ(picture.at(x, 10).g, 1);
}

TEST(Picture, DownAnEndlessAisleShowsNoWall) {
  const ScenePtr scene = lua_scene(
      R"(return { camera = { position = { 0, 0, 5 }, projection = "orthographic", height = 2 }, objects = { sphere {}:tile { spacing = { 0, 0, 2.5 } } } })");
  EXPECT_NEAR(coverage(draw(scene, Mode::Normal, {64, 64})), pi / 4, 0.03);
}

TEST(Picture, OfAFractalCutterIsHollow) {
  const ScenePtr scene = lua_scene(
      "return { camera = { position = { 0, 9, 0 }, fov = 3 }, objects = { box { size = { 4, 0.2, 4 } } - mandelbulb {} "
      "} }");
  EXPECT_EQ(coverage(draw(scene, Mode::Normal, {16, 16})), 0);
}

TEST(Materials, BlendAcrossASmoothJoint) {
  const std::string pair =
      "union { smooth = 0.5, sphere { position = { -0.8, 0, 0 }, material = { color = 0 } }, sphere { position = { "
      "0.8, 0, 0 }, material = { color = 1 } } }";
  EXPECT_PRED2(is_close, color_from_above(pair), Vec3(0.5));
  EXPECT_PRED2(is_close, color_from_above(pair, 1.2), Vec3(1));
}

TEST(Materials, PaintFillsItsRegion) {
  const std::string painted =
      "box { size = 4 }:paint { region = cylinder { height = 9 }, material = { color = 0.2 }, smooth = 0.4 }";
  EXPECT_PRED2(is_close, color_from_above(painted), Vec3(0.2));
  EXPECT_PRED2(is_close, color_from_above(painted, 1), Vec3(0.5));
  EXPECT_PRED2(is_close, color_from_above(painted, 1.5), Vec3(0.8));
}

TEST(Materials, PatternsLieInTheFrameOfTheNodeThatNamesThem) {
  const std::string ramp = "{ color = ramp { over = 'x', stops = { { 0, 0 }, { 1, 1 } } } }";
  EXPECT_PRED2(is_close,
               color_from_above("box { size = 4, scale = 2, position = { 1, 0, 0 }, material = " + ramp + " }", 1.5),
               Vec3(0.25));
  EXPECT_PRED2(is_close, color_from_above("box { material = " + ramp + " }:tile { spacing = { 2, 0, 0 } }", 4.25),
               Vec3(0.25));
  EXPECT_PRED2(is_close, color_from_above("tile { box {}, spacing = { 2, 0, 0 }, material = " + ramp + " }", 4.25),
               Vec3(1));
  const std::string floor = "plane { material = { color = checker { colors = { 0.1, 0.9 } } } }";
  EXPECT_PRED2(is_close, color_from_above(floor, 0.5, 0.5), Vec3(0.1));
  EXPECT_PRED2(is_close, color_from_above(floor, -0.5, 0.5), Vec3(0.9));
}

TEST(Renderer, DrawsARegionAsInTheWholeAndPicksItsShapes) {
  const ScenePtr scene =
      lua_scene("return { camera = { position = { 0, 0, 5 } }, objects = { union { name = 'ball', sphere {} } } }");
  const Picture whole = draw(scene, Mode::Draft);
  Shot shot = quick_shot(*scene, Mode::Draft);
  shot.region = {{53, 41}, {30, 19}};
  const Picture part = renderer().render(shot);
  for (int i = 0; i < 30 * 19; ++i) EXPECT_EQ(part.at(i % 30, i / 30), whole.at(53 + i % 30, 41 + i / 30));

  const std::optional<Picked> picked = renderer().pick(shot, {80, 60});
  ASSERT_TRUE(picked);
  EXPECT_PRED2(is_close, picked->position, Vec3(0, 0, 1));
  EXPECT_EQ((*picked->origin->named)["name"].text(), "ball");
  EXPECT_FALSE(renderer().pick(shot, {1, 1}));
}

TEST(Structs, HaveTheSameLayoutOnTheDevice) {
  using namespace device;
  const std::vector<cl_ulong> on_host{sizeof(CameraRays),
                                      offsetof(CameraRays, middle),
                                      offsetof(CameraRays, focus),
                                      sizeof(ShotParameters),
                                      offsetof(ShotParameters, origin_x),
                                      offsetof(ShotParameters, seed),
                                      sizeof(Lights),
                                      offsetof(Lights, sun_power),
                                      sizeof(Lamp),
                                      sizeof(LampNode),
                                      offsetof(LampNode, after),
                                      sizeof(Grid),
                                      offsetof(Grid, margin),
                                      sizeof(Level),
                                      offsetof(Level, root),
                                      sizeof(Node),
                                      offsetof(Node, slot),
                                      sizeof(Allotment),
                                      sizeof(Batch),
                                      offsetof(Batch, entries),
                                      sizeof(QueueCounts),
                                      offsetof(CameraRays, horizon),
                                      offsetof(ShotParameters, floor_height),
                                      offsetof(Lamp, cone_height),
                                      offsetof(Lamp, power_so_far),
                                      sizeof(PickedPoint)};
  const std::string source =
      include("shot.h") + include("light/lights.h") + include("cells/cells.h") + include("path/batch.h") + R"(
    #define offsetof __builtin_offsetof
    __kernel void report(__global ulong* out) {
      const ulong layout[] = {sizeof(CameraRays), offsetof(CameraRays, middle), offsetof(CameraRays, focus),
        sizeof(ShotParameters), offsetof(ShotParameters, origin_x), offsetof(ShotParameters, seed),
        sizeof(Lights), offsetof(Lights, sun_power), sizeof(Lamp),
        sizeof(LampNode), offsetof(LampNode, after), sizeof(Grid), offsetof(Grid, margin), sizeof(Level),
        offsetof(Level, root), sizeof(Node), offsetof(Node, slot), sizeof(Allotment),
        sizeof(Batch), offsetof(Batch, entries), sizeof(QueueCounts), offsetof(CameraRays, horizon),
        offsetof(ShotParameters, floor_height), offsetof(Lamp, cone_height), offsetof(Lamp, power_so_far),
        sizeof(PickedPoint)};
      out[get_global_id(0)] = layout[get_global_id(0)];
    })";
  cl::Kernel kernel(renderer().programs().get({source}), "report");
  DeviceBuffer buffer;
  std::vector<cl_ulong> on_device(on_host.size());
  bind_arguments(kernel, buffer.upload(test_device(), on_device));
  test_device().run(kernel, on_device.size(), 1);
  test_device().queue.enqueueReadBuffer(buffer.get(), CL_TRUE, 0, buffer.bytes(), on_device.data());
  EXPECT_EQ(on_device, on_host);
}

TEST(Arguments, AreSetInOrderAndNoneMayBeMissing) {
  const cl::Kernel kernel(
      renderer().programs().get({"__kernel void digits(__global int* out, int a, int b) { *out = 10 * a + b; }"}),
      "digits");
  DeviceBuffer buffer;
  ArgumentCursor arguments(kernel);
  arguments.add(std::tuple(buffer.reserve(test_device(), sizeof(int)), 4));
  EXPECT_THROW(arguments.finish(), std::logic_error);
  for (const int last : {2, 7}) {
    test_device().run(arguments.finish(last), 1, 1);
    int found = 0;
    test_device().queue.enqueueReadBuffer(buffer.get(), CL_TRUE, 0, sizeof found, &found);
    EXPECT_EQ(found, 40 + last);
  }
}

}  // namespace
}  // namespace isomarch
