#include "scene/scene.hpp"

#include <gmock/gmock.h>

namespace isomarch {
namespace {

Geometry standing_on(const std::string& ground, bool doubles = true) {
  const Source source = parse_source("return { objects = {\n" + ground + " } }", "test.lua");
  return encode_geometry(*source.document, Viewpoint{{.position = {0, 1.7, 6}}, doubles});
}

const std::string globe = "sphere { radius = 6.4e6, position = { 0, -6.4e6, 0 } }";

TEST(Precision, TakesDoublesOnlyForWhatIsVastAndNear) {
  EXPECT_TRUE(standing_on(globe).uses_doubles);
  for (const char* ground :
       {"plane {}", "box { size = { 1e6, 1, 1e6 } }", "sphere { radius = 6.4e6, position = { 0, -2e7, 0 } }",
        "gyroid { period = 0.01 } & sphere {}", "sphere {} & plane { normal = { 1, 0, 0 } }", "circle {}:extrude {}"}) {
    const Geometry geometry = standing_on(ground);
    EXPECT_FALSE(geometry.uses_doubles) << ground;
    EXPECT_EQ(geometry.warning, "") << ground;
  }
}

TEST(Precision, SaysWhereFloatsRunOut) {
  const auto names_the_ratio =
      testing::MatchesRegex("test.lua:2: .* 1.[0-9]e\\+06 times the height of the view.* 4096.*");
  EXPECT_EQ(standing_on(globe).warning, "");
  EXPECT_THAT(standing_on(globe, false).warning, names_the_ratio);
  for (const char* change : {":displace { noise = noise.perlin {} }", ":twist { rate = 1e-9 }",
                             ":material { color = ramp { over = noise.perlin {}, stops = { { 0, 0 }, { 1, 1 } } } }"}) {
    const std::string ground = std::string("sphere { radius = 6.4e6 }") + change + ":translate(0, -6.4e6, 0)";
    EXPECT_THAT(standing_on(ground).warning, testing::HasSubstr("floats are precise enough for 4096")) << ground;
  }
}

TEST(Precision, SaysWhereAnOrthographicViewIsTooDeep) {
  const auto warning = [](const std::string& depth) {
    return make_scene(
               parse_source("return { camera = { position = { 0, 0, 9 }, projection = 'orthographic', height = 2 },"
                            "objects = { sphere {}, sphere { position = { 1, 0, " +
                                depth + " } } } }",
                            "test.lua"))
        ->geometry.warning;
  };
  EXPECT_EQ(warning("-1e3"), "");
  EXPECT_THAT(warning("-1e6"), testing::HasSubstr("5e+05 times the height of the view"));
}

}  // namespace
}  // namespace isomarch
