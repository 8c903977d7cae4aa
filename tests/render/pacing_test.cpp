// The sizes of launches, which are counted here and not timed.

#include "tests/render/support.hpp"

namespace isomarch {
namespace {

/// The pixels that the first launch of the present picture samples.
size_t first_launch(const Shot& shot) {
  renderer().begin(shot);
  renderer().advance();
  const auto [samples, rows] = renderer().progress();
  return samples * shot.film_region().pixels() + static_cast<size_t>(rows) * shot.film_region().size.x;
}

TEST(Pacing, StartsSmallWithEveryNewSceneCameraAndTile) {
  const std::string sky =
      "return { camera = { position = { 0, 0, 5 } }, objects = { sphere { position = { 0, 0, 9 } } } }";
  const size_t small = size_t{1024} * std::max(test_device().info.compute_units, 16U);
  const ScenePtr scene = lua_scene(sky);
  Shot shot = quick_shot(*scene, Mode::Draft, {128, 128});
  shot.settings.samples = 256;
  const auto after_cheap_work = [&] {
    renderer().set_scene(scene);
    renderer().render(shot);
    return shot;
  };

  Shot turned = after_cheap_work();
  turned.camera.target.z = 9;
  EXPECT_LE(first_launch(turned), small);
  Shot tile = after_cheap_work();
  tile.region = {{0, 64}, {128, 64}};
  EXPECT_LE(first_launch(tile), small);
  after_cheap_work();
  renderer().set_scene(lua_scene(sky));
  EXPECT_LE(first_launch(shot), small);
}

TEST(Pacing, ALongBuildReportsCanBeAbandonedAndGivesTheSamePicture) {
  const ScenePtr scene = lua_scene(R"(local balls = { smooth = 0.02 }
    for i = 1, 12000 do balls[i] = sphere { radius = 0.03, position = { math.random(), math.random(), math.random() } } end
    return union(balls))");
  Device small = test_device();
  small.info.compute_units = 1;
  Renderer watched(small);
  int reports = 0;
  watched.watch_builds([&](int, double fraction) { return ++reports > 1 || fraction == 1; });
  EXPECT_THROW(draw(scene, Mode::Normal, {16, 12}, watched), BuildAbandoned);
  EXPECT_EQ(reports, 1);

  const Picture picture = watched.render(quick_shot(*scene, Mode::Normal, {16, 12}));
  EXPECT_GT(reports, 2);
  EXPECT_TRUE(differs_only_at_edges(picture, scene, Mode::Normal));
}

}  // namespace
}  // namespace isomarch
