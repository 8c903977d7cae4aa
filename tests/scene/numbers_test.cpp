#include "scene/document/placement.hpp"
#include "scene/scene.hpp"
#include "tests/scene/script_support.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

TEST(Numbers, AMatrixScalesValuesByItsSmallestStretch) {
  for (int i = 0; i < 500; ++i) {
    const Vec3 stretch(1 + i % 3, 1 + i % 7, i % 2 == 0 ? 0.001 : 2);
    const Mat3 m = (rotation(Vec3(17, 29, 41) * (1.0 * i)) * scaling(stretch) * rotation({i, 7 * i, 53 * i})).linear;
    std::string rows;
    for (int row = 0; row < 3; ++row) rows += fmt::format("{{ {}, {}, {}, 0 }},", m[0][row], m[1][row], m[2][row]);
    const double found = placement(*first_object("return box { matrix = {" + rows + "} }")).value_scale;
    ASSERT_NEAR(found / smallest(stretch), 1, 1e-6) << rows;
  }
}

TEST(Numbers, PlacementsThatTogetherFlattenANodeAreRefused) {
  const auto encoding = [](const std::string& script) { return [=] { make_scene(run_script(script)); }; };
  const auto is_refused = testing::ThrowsMessage<SceneError>(testing::HasSubstr("flatten it"));
  const std::string needle = "return union { scale = { 1e-12, 1e-3, 1e6 }, rotation = { 10, 20, 30 }, ";
  EXPECT_THAT(encoding(needle + "box { rotation = { 0, 60, 0 } } }"), is_refused);
  EXPECT_THAT(encoding(needle + "union { rotation = { 0, 60, 0 }, material = { color = checker {} } } }"), is_refused);
  EXPECT_NO_THROW(encoding("return box { scale = { 1e5, 1e-5, 1e5 }, rotation = { 10, 20, 30 } }")());
}

TEST(Numbers, ThoseTooSmallToSquareStillGiveDirections) {
  const ScenePtr scene = make_scene(run_script(R"(return {
    camera = { position = { 0, 0, 1e-300 }, up = { 0, 1e-300, 0 } },
    lights = { sun { direction = { -1e-300, 0, 0 } } } })"));
  EXPECT_LT(length(basis_of(scene->camera(1)).right - Vec3(1, 0, 0)), 1e-12);
  EXPECT_LT(length(scene->lighting.lights.at(0).direction - Vec3(-1, 0, 0)), 1e-12);
}

}  // namespace
}  // namespace isomarch
