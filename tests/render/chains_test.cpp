// Shapes that a loop wraps many times, which the encoder evaluates in another order than the file's.

#include "tests/render/support.hpp"

namespace isomarch {
namespace {

ScenePtr looped(const std::string& start, const std::string& step, int turns) {
  return lua_scene("local s = " + start + " for i = 1, " + std::to_string(turns) + " do s = " + step +
                   " end return { camera = { position = { 1, 2, 4 } }, objects = { s } }");
}

void expect_alike(const ScenePtr& deep, const ScenePtr& flat) {
  EXPECT_TRUE(differs_only_at_edges(draw(deep, Mode::Draft, {32, 24}), flat, Mode::Draft));
}

TEST(Chains, OfIntersectionsMayNestInAnyOperand) {
  const std::string turned = "box { size = 1.7, rotation = { i, 2 * i, 0 } }";
  expect_alike(looped("sphere {}", turned + " & s", 1000), looped("sphere {}", "s & " + turned, 1000));
}

TEST(Chains, OfSmoothUnionsMayNestInAnyOperand) {
  const auto ball = [](const std::string& y) {
    return "sphere { radius = 0.2, position = { i % 32 / 3 - 5, " + y + ", -(i // 32) } }";
  };
  expect_alike(
      looped("sphere {}", "union { " + ball("0") + ", " + ball("0.3") + ", s, smooth = 0.1 }", 1000),
      looped("sphere {}", "union { s, union { " + ball("0") + ", " + ball("0.3") + ", smooth = 0.1 }, smooth = 0.1 }",
             1000));
}

TEST(Chains, OfDifferencesMayNestInTheCutter) {
  // Each ball is hollowed by the last, so an even number of them leaves the first with shells around it.
  const std::string ball = "sphere { radius = 0.5 + i / 2000, material = { color = { 1, i / 1000, 0 } } }";
  expect_alike(looped("sphere { radius = 0.5 }", ball + " - s", 1000),
               looped("nil", "sphere { material = { color = { 1, 1, 0 } } }", 1));
  Renderer fresh(test_device());
  draw(looped("sphere { radius = 0.5 }", ball + " - s", 50), Mode::Draft, {1, 1}, fresh);
  EXPECT_LT(fresh.scene_bytes(), 400'000'000);
}

TEST(Chains, KeepTheMaterialsOfCutFaces) {
  // Wrappers that change nothing make the cutter the deeper operand.
  for (const std::string cut :
       {"red - cutter", "red & cutter",
        "difference { red, box { size = 0.6, position = { -0.7, 0.7, 0.7 } }, cutter, smooth = 0.2 }",
        "box { size = { 3, 0.5, 3 } } - (red - cutter)"}) {
    const auto scene = [&](int wrappers) {
      return lua_scene(
          R"(local red = box { size = 1.5, material = { color = { 1, 0, 0 } } }
        local cutter = sphere { radius = 0.5, position = { 0.7, 0.7, 0.7 } } + sphere { radius = 0.4, position = { 0, 0.7, 0.7 }, material = { color = { 0, 0, 1 } } }
          + sphere { radius = 0.3, position = { 0.7, 0, 0.7 } }
        for _ = 1, )" +
          std::to_string(wrappers) +
          " do cutter = cutter:offset { distance = 0 } end return { camera = { position = { 1, 2, 4 } }, objects = { " +
          cut + " } }");
    };
    const ScenePtr reversed = scene(40);
    ASSERT_GT(reversed->geometry.tape.words.size(), scene(0)->geometry.tape.words.size()) << cut;
    for (const bool prune : {true, false})
      EXPECT_TRUE(differs_only_at_edges(draw(reversed, Mode::Draft, {96, 72}, renderer(prune)), scene(0), Mode::Draft))
          << cut;
  }
}

}  // namespace
}  // namespace isomarch
