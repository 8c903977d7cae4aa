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

Geometry seen_from(const Vec3& position, const std::string& object, const Vec3& target = Vec3(0), double band = 0) {
  const Source source = parse_source("return " + object, "test.lua");
  return encode_geometry(*source.document, Viewpoint{{.position = position, .target = target}, true, band});
}

/// The count that a fractal without the key is given, in floats.
float iterations_of(const Geometry& geometry) { return geometry.records.at(geometry.origins.at(0).row + 1).y; }

TEST(Precision, FractalsKeepTheirUsualCountAndFloatsInAViewOfTheWhole) {
  const std::vector<std::tuple<std::string, Vec3, int>> cases{{"mandelbulb {}", {1.5, 1.2, 1.9}, 8},
                                                              {"mandelbox {}", {4.2, 3.2, 5.2}, 12},
                                                              {"julia {}", {2, 1.6, 2.5}, 11},
                                                              {"menger {}", {0.9, 0.9, 1.1}, 4}};
  for (const auto& [object, position, count] : cases) {
    SCOPED_TRACE(object);
    for (const Geometry& geometry :
         {seen_from(position, object), make_scene(parse_source("return " + object, "test.lua"))->geometry,
          seen_from({0, 0, 1}, object + ":scale(100):translate(0, 0, -800)")}) {
      EXPECT_EQ(iterations_of(geometry), count);
      EXPECT_FALSE(geometry.uses_doubles);
    }
    EXPECT_GT(iterations_of(seen_from(position, object, 0.8 * position)), count);
    EXPECT_EQ(iterations_of(seen_from(position, object, 0.8 * position, 0.1)), count) << "for points";
  }
}

TEST(Precision, TheSpongeGainsALevelForEachThreefoldZoomUnlessToldOtherwise) {
  const Vec3 corner(0.5);
  for (int level = 0; level < 4; ++level) {
    const Vec3 position = corner + Vec3(0, 0, 2.6 * std::pow(3, -level));
    EXPECT_EQ(iterations_of(seen_from(position, "menger {}", corner)), 4 + level);
    EXPECT_EQ(iterations_of(seen_from(position, "menger { iterations = 2 }", corner)), 2);
    EXPECT_EQ(seen_from(position, "menger {}", corner).features, seen_from({0, 0, 9}, "menger {}").features);
  }
  const std::string narrow =
      "return { camera = { projection = 'orthographic', height = 0.2 }, objects = { menger {} } }";
  EXPECT_EQ(iterations_of(make_scene(parse_source(narrow, "test.lua"))->geometry), 6);
}

TEST(Precision, ASceneServesOnlyCamerasThatAskForItsDetail) {
  const Viewpoint sponge = seen_from({0, 0, 2}, "menger {}").viewpoint;
  EXPECT_TRUE(serves(sponge, {.position = {1.5, 0, 0}}));
  EXPECT_FALSE(serves(sponge, {.position = {0, 0, 0.7}}));
  EXPECT_TRUE(serves(seen_from({0, 0, 2}, "box {}").viewpoint, {.position = {0, 0, 0.7}}));
}

TEST(Precision, AFractalTakesDoublesEvenAtItsCentreAndWarnsPastThem) {
  const Geometry deep = seen_from({0, 0, 1e-10}, "mandelbox {}");
  EXPECT_TRUE(deep.uses_doubles);
  EXPECT_EQ(deep.warning, "");
  EXPECT_THAT(seen_from({0, 0, 1e-14}, "mandelbox {}").warning, testing::HasSubstr("times the height of the view"));
}

}  // namespace
}  // namespace isomarch
