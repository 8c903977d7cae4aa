// Pruned pictures against those that evaluate the whole scene at every step.

#include "tests/render/support.hpp"

namespace isomarch {
namespace {

void expect_like_unpruned(const ScenePtr& scene, Renderer& pruning = renderer()) {
  for (const Mode mode : {Mode::Normal, Mode::Draft})
    EXPECT_TRUE(differs_only_at_edges(draw(scene, mode, {96, 72}, pruning), scene, mode, renderer(false)));
}

TEST(Prune, KeepsRandomTreesOfPlainShapes) {
  for (int seed = 0; seed < seed_count(60); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    expect_like_unpruned(random_tree(seed, Vocabulary::Plain));
  }
}

TEST(Prune, KeepsRandomTreesOfEveryNode) {
  for (int seed = 0; seed < seed_count(24); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    expect_like_unpruned(random_tree(seed, Vocabulary::Everything));
  }
}

TEST(Prune, KeepsNestedJoints) {
  // Two balls in one place swell by k/2 under a chamfer, and by k/4 under a smooth joint.
  for (const auto& [joint, radius] : {std::pair("chamfer", 0.2 + 8 * 0.15), std::pair("smooth", 0.2 + 8 * 0.075)}) {
    const ScenePtr scene =
        lua_scene(std::string("local part = sphere { radius = 0.2 } for _ = 1, 8 do part = union { "
                              "part, part, ") +
                  joint + " = 0.3 } end return { camera = { position = { 0, 0, 5 } }, objects = { part } }");
    expect_like_unpruned(scene);
    renderer().set_scene(scene);
    EXPECT_NEAR(renderer().pick(quick_shot(*scene, Mode::Draft), {80, 60}).value().position.z, radius, 1e-3);
  }
}

TEST(Prune, AFormulaThatLevelsOffTintsNothingFarFromItsBox) {
  const ScenePtr scene = lua_scene(R"(return { camera = { position = { 0, 3, 4 } }, environment = { color = 0.5 },
    objects = { union { smooth = 0.3, box { size = { 9, 0.2, 9 }, position = { 0, -0.45, 0 }, material = { color = { 0, 1, 0 } } },
      formula { expression = '0.18 - 0.02 / (x*x + y*y + z*z)', size = 0.8, material = { color = { 1, 0, 0 } } } } } })");
  EXPECT_EQ(draw(scene, Mode::Draft, {96, 72}, renderer(false)).at(10, 60).r, 0);
  expect_like_unpruned(scene);
}

TEST(Prune, KeepsACrowd) { expect_like_unpruned(crowd(600, 1, 0.1, 1)); }

TEST(Prune, KeepsACrowdThatNeedsSmallerCells) { expect_like_unpruned(crowd(600, 1, 0.1, 900)); }

TEST(Prune, KeepsAClusterThatGetsAGridOfItsOwn) {
  const ScenePtr scene = crowd(1100, 0.3, 0.02, 2);
  EXPECT_EQ(scene->geometry.tape.surroundings.size(), 1);
  expect_like_unpruned(scene);
}

TEST(Prune, KeepsTapesThatOutgrowTheMask) { expect_like_unpruned(crowd(400, 0.01, 0.9, 200)); }

TEST(Prune, KeepsTapesWholeWhenThePoolIsTooSmall) {
  for (const size_t bytes : {0, 8'000, 60'000, 400'000}) {
    SCOPED_TRACE(bytes);
    Renderer cramped(test_device(), {.most_tape_bytes = bytes});
    expect_like_unpruned(crowd(150, 1, 0.15, 60), cramped);
  }
}

TEST(Prune, TakesATreeTenThousandLevelsDeep) {
  const auto row = [](const std::string& join) {
    return lua_scene(
        "local row = sphere { radius = 0.1 } for i = 1, 10000 do local ball = sphere { radius = 0.1, position = { i % "
        "100 / 5, i // 100 / 5, 0 } } row = " +
        join + " end return row");
  };
  const Picture flat = draw(row("row + ball"), Mode::Normal);
  EXPECT_LE(differing(flat, draw(row("union { ball, row, name = 'level' }"), Mode::Normal), 2), 0.001);
  EXPECT_LE(differing(flat, draw(row("union { ball, row, smooth = 1e-5 }"), Mode::Normal), 2), 0.001);
}

}  // namespace
}  // namespace isomarch
