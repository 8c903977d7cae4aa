// Scenes with Z up, against the same scenes with Y up.

#include "tests/render/support.hpp"

namespace isomarch {
namespace {

/// A lopsided part that stands on the origin, turned by `tilt` degrees about X, in a document with `keys`.
ScenePtr standing_part(int tilt, const std::string& keys, const std::string& more = "") {
  return lua_scene("return { " + keys + R"( objects = { union { box { size = { 6, 0.4, 4 }, position = { 0, 0.2, 0 } },
    cone { height = 3, position = { 1, 1.9, 0.5 }, material = { metallic = 1, roughness = 0.1 } }, rotation = { )" +
                   std::to_string(tilt) + ", 0, 0 } }, " + more + " } }");
}

/// Sampled directions turn with no scene, so only the means of blocks can agree.
void expect_same_light(const ScenePtr& turned, const ScenePtr& upright) {
  EXPECT_TRUE(differs_only_at_edges(draw(turned, Mode::Draft, {64, 48}), upright, Mode::Draft));
  const FloatImage seen = draw_linear(turned, Mode::Path, 1024, {8, 6}, 1);
  const FloatImage expected = draw_linear(upright, Mode::Path, 1024, {8, 6}, 1);
  for (size_t i = 0; i < seen.pixels.size(); ++i)
    EXPECT_PRED2(is_close, Vec3(seen.pixels[i]), Vec3(expected.pixels[i]));
}

TEST(Up, TurnsTheStudioItsFloorAndTheCamera) {
  const ScenePtr upright = standing_part(0, "");
  expect_same_light(standing_part(90, "up = 'z', units = 'mm',"), upright);
  expect_same_light(standing_part(90, "camera = { up = { 0, 0, 1 } },"), upright);
  expect_same_light(standing_part(180, "camera = { up = { 0, -1, 0 } },"), upright);
}

TEST(Up, TurnsTheSkyPlanesAndTheDefaultsOfLights) {
  const std::string lit =
      "environment = { sky = { 0.1, 0.2, 0.5 }, ground = 0 }, lights = { sun { intensity = 0.3 }, "
      "area { size = { 3, 0.2 } } },";
  expect_same_light(standing_part(90, "up = 'z'," + lit, "plane {}"), standing_part(0, lit, "plane {}"));
}

TEST(Up, TurnsAnImage) {
  const auto lit_by_image = [](int tilt, const std::string& keys) {
    auto scene = std::const_pointer_cast<Scene>(standing_part(tilt, keys + "environment = { color = 1 },"));
    auto image = std::make_shared<EnvironmentImage>(EnvironmentImage{4, 4, {}});
    for (int i = 0; i < 16; ++i) image->pixels.emplace_back(i % 4 * 0.1, i < 8 ? 0.4 : 0, i == 1 ? 1 : 0);
    scene->lighting.environment.image = image;
    return scene;
  };
  expect_same_light(lit_by_image(90, "up = 'z',"), lit_by_image(0, ""));
}

TEST(Up, IsNotTakenFromACameraThatLooksAlongYOrAgainstTheDocument) {
  const auto studio_up = [](const std::string& keys) { return standing_part(0, keys)->lighting.environment.turn[1]; };
  EXPECT_EQ(studio_up("camera = { position = { 0, 9, 0 }, up = { 0, 0, -1 } },"), Vec3(0, 1, 0));
  EXPECT_EQ(studio_up("camera = { position = { 3, -9, 3 }, up = { 0.2, 0, 1 } },"), Vec3(0, 0, 1));
  EXPECT_EQ(studio_up("up = 'y', camera = { up = { 0, 0, 1 } },"), Vec3(0, 1, 0));
}

}  // namespace
}  // namespace isomarch
