#include "scene/document/schema.hpp"
#include "scene/read/source.hpp"

#include <gmock/gmock.h>

namespace isomarch {
namespace {

using testing::HasSubstr;

std::string error_of(const std::string& json) {
  try {
    parse_source(json, "a.json");
  } catch (const SceneError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Json, ASingleNodeIsADocumentWithDefaults) {
  const Source source = parse_source("// a comment\n{\"type\": \"torus\", \"tube\": 0.5,}", "a.JSON");
  const Table& torus = (*source.document)["objects"].items().at(0).table();
  EXPECT_EQ(torus["radius"].number(), 1);
  EXPECT_EQ(torus["tube"].number(), 0.5);
  EXPECT_EQ(torus.place.line, 2);
}

TEST(Json, ColoursAreLinearOrSrgb) {
  EXPECT_EQ(Value(0.25).color(), Vec3(0.25));
  EXPECT_NEAR(Value("#ff8000").color().g, 0.21586, 1e-4);
}

TEST(Json, ErrorsNameThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"objects\": [{\"type\": \"box\"},\n{\"type\": \"sphere\", \"radus\": 1}]}",
       R"(a.json:2: objects[1].radus: unknown key "radus" in sphere; did you mean "radius"?)"},
      {R"({"type": "spere"})", R"(did you mean "sphere"?)"},
      {R"({"type": "sphere", "radius": 1, "radius": 2})", "radius: duplicate key"},
      {R"({"materials": {"a": {}, "a": {}}})", "materials.a: duplicate key"},
      {R"({"type": "sphere", "radius": "big"})", R"(radius: expected a number above 0, got "big")"},
      {R"({"type": "box", "size": [1, -1, 1]})", "size[1]: expected a number above 0, got -1"},
      {R"({"type": "box", "scale": [1, 0, 1]})", "scale: must not be zero"},
      {R"({"type": "box", "matrix": [[1,2,3,0],[2,4,6,0],[0,0,1,0]]})", "matrix: is singular"},
      {R"({"type": "box", "matrix": [[0,-1e-3,-1e-6,0],[1,1,1,0],[1,1,1,0]]})", "matrix: is singular"},
      {R"({"type": "sphere", "radius": 1e300})", "beyond the limit"},
      {R"({"type": "capsule", "from": [0, 0, 0]})", R"(capsule needs "to")"},
      {R"({"type": "prism", "sides": 4.5})", "expected a whole number"},
      {R"({"render": {"mode": "drat"}})", R"(did you mean "draft"?)"},
      {R"({"camera": {"position": [1, 2, 3], "target": [1, 2, 3]}})", "camera.position: must differ from target"},
      {R"({"version": 2, "novelty": 1})", "format version 2"},
      {R"j({"type": "formula", "expression": "x + sinn(y)"})j", R"(at character 5: unknown name "sinn")"},
      {R"({"type": "array", "count": 1000, "children": [{"type": "box"}]})", "the limit is"},
      {R"({"objects": [)", "ends too early"},
      {R"({"type": "sphere", "radius": NaN})", R"(The text there is "NaN}")"},
      {"", "empty"},
      {"[1, 2]", "expected a scene or a single node"},
      {std::string(1'000'000, '['), "nested deeper than the limit"},
  };
  for (const auto& [json, expected] : cases) EXPECT_THAT(error_of(json), HasSubstr(expected));
}

TEST(Json, IntegerKeysAcceptAWholeFloat) { EXPECT_EQ(error_of(R"({"type": "prism", "sides": 12.0})"), "no error"); }

}  // namespace
}  // namespace isomarch
