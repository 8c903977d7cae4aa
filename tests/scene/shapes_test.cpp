#include "scene/encode/shapes.hpp"

#include "kernels/probe.h"
#include "scene/scene.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace isomarch {
namespace {

bool is_flat(const std::string& lua) { return find_type(Family::Profile, lua.substr(0, lua.find(' '))) != nullptr; }

/// One shape, as the device would evaluate it.
class Packed {
 public:
  explicit Packed(const std::string& lua)
      : source_(parse_source("return " + (is_flat(lua) ? lua + ":extrude {}" : lua), "test.lua")) {
    const Table& object = (*source_.document)["objects"][0].table();
    const Table& node = is_flat(lua) ? object["profile"].table() : object;
    shape = node.type->shape;
    shape->pack(node, pack);
    rows_ = pack.rows_with_bulk();
  }

  glm::vec4 probe(const Vec3& p) const {
    return shape->probe(rows_.data(), (p - pack.origin) * pack.turn) - glm::vec4(0, 0, 0, pack.rounding);
  }

 private:
  Source source_;
  DoubleRows packed_;
  Bulks bulks_;
  Rows rows_;

 public:
  const Shape* shape;
  Packer pack{packed_, bulks_};
};

TEST(Shapes, HaveKnownDistances) {
  const double root2 = std::sqrt(2.0);
  const std::vector<std::tuple<std::string, Vec3, double>> cases{
      {"sphere { radius = 2 }", {3, 4, 0}, 3},
      {"box { size = { 2, 4, 6 } }", {4, 6, 0}, 5},
      {"box { size = { 2, 4, 6 } }", {0.5, 0, 0}, -0.5},
      {"box { size = 2, round = 0.5 }", {1, 1, 0}, root2 / 2 - 0.5},
      {"box { size = 2, corner = 1 }", {1, 0, 1}, root2 - 1},
      {"box { size = 2, corner = 1 }", {0, 2, 0.9}, 1},
      {"cylinder { height = 2 }", {0, 5, 4}, 5},
      {"cylinder { height = 2, round = 1 }", {3, 4, 0}, 4},
      {"cone { height = 1 }", {0, 1.5, 0}, 1},
      {"cone { height = 1 }", {1, 0.5, 0}, root2 / 2},
      {"cone { top_radius = 1 }", {0, -4.5, 4}, 5},
      {"cone { top_radius = 0.5 }", {0.2, 2.5, 0}, 2},
      {"capsule { from = { 1, 0, 0 }, to = { 3, 0, 0 } }", {2, 1, 0}, 0.75},
      {"capsule { from = { 0, 0, 0 }, to = { 5, 0, 0 }, radius = 4, to_radius = 1 }", {3, 4, 0}, 1},
      {"capsule { from = { 0, 0, 0 }, to = { 1, 0, 0 }, radius = 1, to_radius = 3 }", {-3, 0, 0}, 1},
      {"cylinder { axis = 'x', height = 4 }", {5, 0, 0}, 3},
      {"cylinder { from = { 1, 1, 0 }, to = { 4, 5, 0 }, radius = 0.5 }", {7, 9, 0}, 5},
      {"cylinder { from = { 1, 1, 0 }, to = { 4, 5, 0 }, radius = 0.5 }", {2.5, 3, 2}, 1.5},
      {"cone { axis = 'z' }", {0, 0, 1.5}, 1},
      {"cone { from = { 0, 0, 0 }, to = { 0, -2, 0 } }", {0, -3, 0}, 1},
      {"cone { from = { 0, 0, 0 }, to = { 0, -2, 0 } }", {0.9, 1, 0}, 1},
      {"prism { sides = 3, axis = 'z' }", {3, 0, 0}, 2},
      {"prism { sides = 3, axis = 'x' }", {0, 3, 0}, 2},
      {"torus { axis = 'x' }", {0, 1, 0}, -0.25},
      {"torus {}", {0, 0.75, 0}, 1},
      {"plane { normal = { 0, 3, 4 } }", {9, 0, -5}, -4},
      {"ellipsoid { radii = { 3, 1, 2 } }", {5, 0, 0}, 2},
      {"ellipsoid { radii = { 3, 1, 2 } }", {0, 0, 0}, -1},
      {"prism { sides = 4 }", {3, 0, 0}, 2},
      {"prism { sides = 4 }", {1, 0, 1}, root2 / 2},
      {"gyroid { thickness = 1e-9 }", {0, 0, 0}, 0},
      {"circle {}", {3, 4, 9}, 4},
      {"rectangle { size = { 4, 2 } }", {5, 5, 9}, 5},
      {"polygon { points = { { 0, 0 }, { 2, 2 }, { 2, 0 }, { 0, 2 } } }", {1, 0, 0}, root2 / 2},
      {"menger { size = 3, iterations = 1 }", {0, 0, 0}, 0.5},
  };
  for (const auto& [lua, point, distance] : cases) EXPECT_NEAR(Packed(lua).probe(point).w, distance, 1e-4) << lua;
}

/// Every shape with its defaults, so that a new one is tested without more ado; and some with other keys.
std::vector<std::string> specimens() {
  const std::map<std::string_view, std::string> required{
      {"capsule", "from = { -1, 0, 0 }, to = { 0.5, 1, 0.2 }, to_radius = 0.7"},
      {"polygon", "points = { { 0, 0 }, { 2, 1 }, { 1, -1 }, { -1, 2 }, { -1, -1 } }"}};
  std::vector<std::string> all{"box { size = { 2, 1, 3 }, round = 0.1, corner = 0.4 }",
                               "cone { radius = 0.2, top_radius = 1.5 }", "prism { sides = 3, round = 0.2 }",
                               "ellipsoid { radii = { 2, 0.05, 1 } }", "mandelbox { fold_scale = 2.5 }"};
  for (const Shape& shape : shapes()) {
    all.push_back(std::string(shape.name) + " { " + (required.contains(shape.name) ? required.at(shape.name) : "") +
                  " }");
  }
  return all;
}

TEST(Shapes, KeepWhatTheirFieldsPromise) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  const auto near = [&](const Vec3& centre, double spread) {
    return centre + spread * Vec3(normal(random), normal(random), normal(random));
  };
  for (const std::string& lua : specimens()) {
    SCOPED_TRACE(lua);
    const Packed packed(lua);
    const int field = packed.shape->field;
    int inside = 0;
    for (int i = 0; i < 5000; ++i) {
      const Vec3 p = i == 0 ? Vec3(0) : near(Vec3(0), i % 100 == 0 ? 1e6 : i % 2 == 0 ? 0.6 : 2);
      const glm::dvec4 probe = packed.probe(p);
      const double slack = 2e-5 * (1 + length(p));
      ASSERT_TRUE(std::isfinite(dot(probe, probe)));
      const Vec3 from_origin = (p - packed.pack.origin) * Vec3(1, 1, is_flat(lua) ? 0 : 1);
      const double outside_box = largest(max(packed.pack.core.low - from_origin, from_origin - packed.pack.core.high));
      ASSERT_GE(probe.w + packed.pack.rounding + slack, outside_box > 0 ? outside_box : -infinity);
      inside += probe.w < 1e-3 ? 1 : 0;

      const Vec3 q = near(p, i % 3 == 0 ? 1 : 0.01);
      const double there = packed.probe(q).w;
      if (field == device::FIELD_FRACTAL) {  // An estimate need only keep a ray out of the solid.
        ASSERT_TRUE(there > 0 || length(q - p) >= probe.w - slack) << probe.w;
        continue;
      }
      ASSERT_LE(std::abs(there - probe.w), length(q - p) + slack);
      ASSERT_LE(length(Vec3(probe)), 1.0001);
      if (field == device::FIELD_CONVEX) {
        ASSERT_GE(there, probe.w + dot(Vec3(probe), q - p) - slack);
      }
    }
    EXPECT_GT(inside, 10);
  }
}

std::string encoding_error(const std::string& lua) {
  try {
    make_scene(parse_source(lua, "test.lua"));
  } catch (const SceneError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Encoder, RefusesWithThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"return { materials = { gold = {} },\nobjects = { box { material = 'glod' } } }",
       R"(test.lua:2: material: unknown material "glod"; did you mean "gold"?)"},
      {"return sphere {}:tile { spacing = 0.1 }", "at most 4 spacings"},
      {"local s = box {} for i = 1, 40 do s = box {}:paint { region = s, material = {} } end return s",
       "more than 32 groups"},
      {"return cylinder { from = { 0, 0, 0 } }", "give both from and to"},
      {"return cone { from = { 0, 0, 0 }, to = { 0, 1, 0 }, height = 2 }", "or height and axis, not both"},
      {"return cone { from = { 0, 1, 0 }, to = { 0, 1, 0 } }", "the two ends must differ"},
      {"local s = box {} for i = 1, 7 do s = s:twist {} end return s", "deeper than the limit of 6"},
      {"return union { scale = 1e9, sphere { scale = 1e9 } }", "beyond the limit"},
      {"return { environment = { image = 'missing.hdr' } }", "environment.image: cannot read missing.hdr"},
  };
  for (const auto& [lua, expected] : cases)
    EXPECT_NE(encoding_error(lua).find(expected), std::string::npos) << encoding_error(lua);
}

TEST(Encoder, StoresAnOutlineOnceHoweverItIsCopied) {
  for (const char* copies : {"outline:extrude {}:array { count = 10 }", "outline:radial { count = 1000 }:extrude {}",
                             "outline:revolve {}:array { count = 10 }",
                             "(function() local all = {} for i = 1, 1000 do all[i] = outline:rotate(i):extrude "
                             "{}:scale(i) end return union(all) end)()"}) {
    const ScenePtr scene = make_scene(parse_source(std::string(R"(local points = {}
      for i = 1, 50000 do points[i] = { 2 + math.cos(i / 8000), math.sin(i / 8000) } end
      local outline = polygon { points = points } return )") +
                                                       copies,
                                                   "test.lua"));
    EXPECT_GE(scene->geometry.origins.size(), 1000);
    EXPECT_LT(scene->geometry.records.size(), 2 * 50'000) << copies;
  }
}

TEST(Encoder, KnowsEveryNodeAndProfile) {
  for (const Type& type : schema()) EXPECT_EQ(type.encode != nullptr, type.family <= Family::Profile) << type.name;
}

TEST(Encoder, NeedsTheSameKernelsWhateverTheNumbers) {
  const auto features = [](const std::string& number) {
    return make_scene(parse_source("local n = " + number +
                                       " return box { rotation = { n, 0, 0 } } + union { sphere {}, box {}, smooth = n "
                                       "} - union { torus {}, cone {}, chamfer = n }",
                                   "test.lua"))
        ->geometry.features;
  };
  EXPECT_EQ(features("0"), features("0.3"));
}

}  // namespace
}  // namespace isomarch
