#include "scene/write/json_writer.hpp"

#include "scene/assets/resolver.hpp"
#include "tests/scene/script_support.hpp"

namespace isomarch {
namespace {

TEST(JsonWriter, WritesShortEntriesOnOneLine) {
  EXPECT_EQ(to_json(*run_script("return { objects = { box { size = { 1, 0.1, 3 } } }, camera = {} }").document), R"({
  "version": 1,
  "camera": {},
  "objects": [{ "type": "box", "size": [1, 0.1, 3] }]
}
)");
}

TEST(JsonWriter, ReadsBackExactly) {
  const TablePtr document = run_script(R"(local s
    for i = 1, 300 do s = s + sphere { radius = math.random() * 10.0 ^ (i % 40 - 30), name = '"é\\\n\0' .. i } end
    return { objects = { s:rotate(1, 2, 3):rotate(4, 5, 6) }, materials = { ["a b"] = {} } })")
                                .document;
  const std::string json = to_json(*document);
  const TablePtr again = parse_source(json, "a.json").document;
  EXPECT_EQ(to_json(*again), json);
  const auto spheres = [](const TablePtr& scene) { return (*scene)["objects"][0].table()["children"]; };
  for (size_t i = 0; i < 300; ++i) {
    EXPECT_EQ(spheres(again)[i].table()["radius"].number(), spheres(document)[i].table()["radius"].number());
    EXPECT_EQ(spheres(again)[i].table()["name"].text(), spheres(document)[i].table()["name"].text());
  }
}

TEST(JsonWriter, ATreeTenThousandDeepIsWrittenAndRead) {
  const std::string json =
      to_json(*run_script("local s = box {} for i = 1, 10000 do s = union { s, sphere {} } end return s").document);
  EXPECT_LT(json.size(), 5'000'000);
  EXPECT_EQ(parse_source(json, "a.json").document->leaves, 10'001);
}

TEST(JsonWriter, RebasingKeepsTheImageInReach) {
  const auto image = [](const std::string& given, const char* scene, const char* output) {
    const TablePtr document = run_script("return { environment = { image = '" + given + "' } }").document;
    Resolver resolver(scene);
    return rebased(*document, resolver, output)["environment"].table()["image"].text();
  };
  EXPECT_EQ(image("sky/a.hdr", "one/a.lua", "two/three/a.json"), "../../one/sky/a.hdr");
  EXPECT_EQ(image("a.hdr", "a.lua", "a.json"), "a.hdr");
  EXPECT_EQ(image("a.hdr", "one/a.lua", "a.json"), "one/a.hdr");
  EXPECT_EQ(image("/sky/a.hdr", "one/a.lua", "a.json"), "/sky/a.hdr");
}

TEST(JsonWriter, RebasingKeepsShadersInReach) {
  const TablePtr document = run_script(
                                "local s = shader { file = 'a.glsl' } return union { s, box {}, s:displace { noise = "
                                "noise.shader { file = 'b.glsl' } } }")
                                .document;
  Resolver resolver("one/a.lua");
  std::vector<std::string> names;
  const std::string json = to_json(rebased(*document, resolver, "a.json", &names));
  std::ranges::sort(names);
  EXPECT_EQ(names, (std::vector<std::string>{"one/a.glsl", "one/b.glsl"}));
  EXPECT_EQ(json.find("\"a.glsl"), std::string::npos) << json;
}

}  // namespace
}  // namespace isomarch
