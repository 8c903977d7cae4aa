#include "scene/document/placement.hpp"
#include "scene/write/json_writer.hpp"
#include "tests/scene/script_support.hpp"

namespace isomarch {
namespace {

const Table& child(const Table& node, size_t index = 0) { return node["children"].items().at(index).table(); }

TEST(Lua, ReadsAWholeDocument) {
  const Source source = run_script(R"(local girth = param("girth", 0.2, { min = 0.05, max = 0.5 })
    local gold = { color = "#ffc356", metallic = 1, roughness = 0.2 }
    local plinth = box { size = { 2, 0.4, 2 }, round = 0.05 } - cylinder { radius = 0.5, height = 1 }
    return {
      camera = { position = vec3(3, 2, 4), target = { 0, 0.8, 0 } },
      lights = { sun {}, false, { point {} } },
      objects = {
        plane { position = { 0, -0.2, 0 } }, nil, false, { {}, { plinth } },
        torus { radius = 0.8, tube = girth, material = gold }:rotate(90, 30 * time, 0):translate(0, 1.2, 0),
      },
    })",
                                   {.time = 2, .defines = {{"girth", "0.3"}}});
  const Table& document = *source.document;
  ASSERT_EQ(document["objects"].size(), 3);
  EXPECT_EQ(document["objects"][1].table().type->name, "difference");
  const Table& torus = document["objects"][2].table();
  EXPECT_EQ(torus["tube"].number(), 0.3);
  EXPECT_EQ(torus["rotation"].vec3(), Vec3(90, 60, 0));
  EXPECT_EQ(torus["position"].vec3(), Vec3(0, 1.2, 0));
  EXPECT_EQ(to_string(torus.place), "dir/a.lua:9");
  EXPECT_EQ(document["lights"].size(), 2);
  EXPECT_EQ(document["camera"].table()["position"].vec3(), Vec3(3, 2, 4));
  EXPECT_TRUE(source.uses_time);
  EXPECT_FALSE(run_script("return sphere {}").uses_time);
}

TEST(Lua, ErrorsNameTheLineAndTheCause) {
  expect_refusals({
      {"\nlocal s = sphere { radus = 1 }", R"(dir/a.lua:2: sphere.radus: unknown key "radus" in sphere; did you mean)"},
      {"local m = { colour = 1 }\n\nreturn box { material = m }", "dir/a.lua:1: box.material.colour"},
      {"return {\nobjects = {},\ncamera = { fov = -1 },\n}", "dir/a.lua:3: camera.fov: expected"},
      {"\n\nreturn spere {}", R"(dir/a.lua:3: undefined variable "spere"; did you mean "sphere"?)"},
      {"local width = 1 return box { size = widht }", R"(did you mean "width"?)"},
      {"return box { size = sin(1) }", R"(did you mean "math.sin"?)"},
      {"\nreturn {", "dir/a.lua:2: unexpected symbol"},
      {"local t\nreturn t.x", "dir/a.lua:2: attempt to index a nil value"},
      {"\nerror('mine', 0)", "dir/a.lua:2: mine"},
      {"error({})", "dir/a.lua:1: the script raised an error"},
      {"return\u00a0box {}", "no-break space"},
      {"", "returns nothing"},
      {"return box {}, box {}", "several values"},
      {"return union { box {}, 3 }", "children[2]: expected a node, got 3"},
      {"return { objects = { { type = 'box', size = { -1, 1, 1 } } } }", "objects[1].size[1]: expected"},
      {"return union { box }", "cannot be a function"},
      {"return { box {}, camera = {} }", "shapes go in objects"},
      {"return union { box {}, circle {} }", "expected a node, got a profile"},
      {"return circle {}", "expected a node, got a profile"},
      {"return box {} + circle {}", "not a node and a profile"},
      {"return nil - box {}", "not nil and a node"},
      {"return sphere(1)", "takes one table"},
      {"return sphere { 1 }", "name each value"},
      {"return box { size = { 1, nil, 2 } }", "has a nil in it"},
      {"return sphere { radius = 0 / 0 }", "finite"},
      {"local box = box {}\nreturn box {}", "a.lua:2: this calls a node (box)"},
      {"box {}.size = 1", "cannot be changed"},
      {"return box {}.size", "cannot be read back"},
      {"return box {}:translat(1, 2, 3)", R"(did you mean "translate"?)"},
      {"return box {}.translate(1, 2, 3)", "with a colon"},
      {"return box {}:translate(1, 2)", "three numbers or a vector"},
      {"local b = box {}\nreturn b:scale(0)", "a.lua:2: scale: must not be zero"},
      {"return noise.perlim {}", R"(did you mean "perlin"?)"},
  });
}

TEST(Lua, ARunOfOneOperatorIsOneFlatNode) {
  for (const std::string step : {"s + x", "x + s", "s - x", "s & x"}) {
    const TablePtr node =
        first_object("local s, x = box {}, sphere {} for i = 1, 100000 do s = " + step + " end return s");
    EXPECT_EQ((*node)["children"].size(), 100'001) << step;
    EXPECT_EQ(node->height, 1);
  }
}

TEST(Lua, OperatorsLeaveTheirOperandsAlone) {
  const TablePtr all = first_object(R"(local a = box {} + sphere {}
    local b, c = a + cone {}, a + torus {}
    return union { a, b, c, box {} - (sphere {} - cone {}), union { a, smooth = 1 } + box {}, nil + union {} + box {} })");
  EXPECT_EQ(child(*all, 0)["children"].size(), 2);
  EXPECT_EQ(child(child(*all, 1), 2).type->name, "cone");
  EXPECT_EQ(child(child(*all, 2), 2).type->name, "torus");
  EXPECT_EQ(child(child(*all, 3), 1).type->name, "difference");
  EXPECT_EQ(child(child(*all, 4))["smooth"].number(), 1);
  EXPECT_EQ(child(*all, 5).type->name, "box");
}

TEST(Lua, ArithmeticBuildsNoises) {
  const auto document = [](const std::string& noise) {
    return to_json_line(first_object(
        "local a, b = noise.perlin {}, noise.voronoi {} return box {}:displace { noise = " + noise + " }"));
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a + b", "noise.add { a, b }"},
      {"2 * a - 1", "noise.add { noise.multiply { 2, a }, -1 }"},
      {"1 - a * b", "noise.add { 1, noise.multiply { noise.multiply { a, b }, -1 } }"},
      {"-a", "noise.multiply { a, -1 }"},
      {"a / 4", "noise.multiply { a, 0.25 }"},
      {"1 / a", "noise.divide { 1, a }"},
      {"a / (b + 2)", "noise.divide { a, noise.add { b, 2 } }"}};
  for (const auto& [written, meant] : cases) EXPECT_EQ(document(written), document(meant)) << written;
  expect_refusals({
      {"\nreturn noise.perlin {} / 0", "a.lua:2: this divides a noise by zero"},
      {"return noise.perlin {} * (0 / 0)", "finite"},
      {"return box {} + noise.perlin {}", "+ works on noises and numbers, not a node and a noise"},
      {"return nil - noise.perlin {}", "not nil and a noise"},
      {"return 2 * box {}", ":scale resizes a shape"},
      {"return -box {}", "- negates a noise, not a node"},
      {"return noise.divide { 1, 2, 3 }", "children"},
  });
}

TEST(Lua, MethodsApplyInOrderAboutTheParentsOrigin) {
  const std::vector<std::pair<std::string, Transform>> steps{{":translate(1, 2, 3)", translation({1, 2, 3})},
                                                             {":rotate { 10, 20, 30 }", rotation({10, 20, 30})},
                                                             {":scale(-2)", scaling(Vec3(-2))},
                                                             {":scale(vec3(1, 2, 3))", scaling({1, 2, 3})}};
  for (size_t choice = 0; choice < 256; ++choice) {
    std::string script = "return box {}";
    Vec3 expected(1, 5, 7);
    for (size_t shift = 0; shift < 8; shift += 2) {
      script += steps[(choice >> shift) % 4].first;
      expected = steps[(choice >> shift) % 4].second(expected);
    }
    const TablePtr node = first_object(script);
    EXPECT_EQ(node->type->name, "box");
    EXPECT_LT(distance(placement(*node)(Vec3(1, 5, 7)), expected), 1e-9) << script;
  }
}

TEST(Lua, LongChainsDoNotNest) {
  EXPECT_LE(first_object(R"(local s = box {}
    for i = 1, 30000 do s = s:rotate(1, 2, 3):material { color = checker {} }:translate(0, 1, 0) end
    return s)")
                ->height,
            2);
}

TEST(Lua, MaterialFillsOnlyThePartsThatNameNone) {
  const auto color = [](const Table& node) { return node["material"].table()["color"].number(); };
  EXPECT_EQ(color(*first_object("return box {}:material { color = 1 }:material { color = 0 }")), 1);
  const TablePtr painted =
      first_object("return box {}:paint { region = sphere {}, material = { color = 1 } }:material { color = 0 }");
  EXPECT_EQ(color(*painted), 0);
  EXPECT_EQ(color(child(*painted)), 1);
  const TablePtr patterned = first_object("return box {}:translate(1, 0, 0):material { color = checker {} }");
  EXPECT_EQ((*patterned)["position"].vec3(), Vec3(0));
  EXPECT_EQ(child(*patterned)["position"].vec3(), Vec3(1, 0, 0));
}

TEST(Lua, OperatorsServeProfilesToo) {
  const TablePtr node = first_object(
      "return (offset { circle {} } - rectangle {}:translate(1, 0):rotate(90):radial { count = 3 }):extrude { depth = "
      "2 }");
  const Table& profile = (*node)["profile"].table();
  EXPECT_EQ(profile.type, find_type(Family::Profile, "difference"));
  EXPECT_EQ(child(profile).type, find_type(Family::Profile, "offset"));
  EXPECT_EQ(child(child(profile, 1))["position"].vec2(), Vec2(0, 1));
  EXPECT_EQ((*first_object("return revolve { circle {}, circle {} }"))["profile"].table().type->name, "union");
}

TEST(Lua, NoisesTakeNumbersAsConstants) {
  const TablePtr node = first_object(
      "return sphere {}:displace { noise = noise.select { 0, noise.ridged {}, noise.add { 1, 2, 3 }, lower = 0 } }");
  EXPECT_EQ((*node)["noise"].table()["children"][0].number(), 0);
  EXPECT_EQ(child((*node)["noise"].table(), 2)["children"][2].number(), 3);
}

TEST(Lua, VectorsAndCurves) {
  expect_passes(R"(
    local v = vec3(1, 2, 3)
    assert(2 * v - { 1, 1, 1 } == vec3(1, 3, 5) and -v / 2 == vec3 { -0.5, -1, -1.5 })
    assert(v.y == 2 and v[3] == 3 and #v == 3 and select("#", table.unpack(v)) == 3)
    assert(vec3(3, 4, 0):length() == 5 and v:dot(v) == 14 and vec3(0, 0, 2):normalize() == vec3(0, 0, 1))
    assert(vec3(1, 0, 0):cross { 0, 1, 0 } == vec3(0, 0, 1) and vec3(1, 0, 0):rotate(0, 90, 0) == vec3(0, 0, -1))
    assert(mix(2, 4, 0.25) == 2.5 and mix("#000000", 1, 0.5) == vec3(0.5))
    assert(smoothstep(0, 4, 1) == 0.15625 and smoothstep(0, 1, 9) == 1)
    assert(spline({ 0, 1, 4, 9 }, 0.5) == 2.25 and spline({ 0, 1, 4, 9 }, 7) == 9)
    assert(spline({ v, -v, vec3(0) }, 0.5) == -v and spline({ v, -v }, 2, true) == v))");
}

TEST(Lua, ParamsTakeDefines) {
  const std::string script = R"(param("n", 3, { 1, 9, 1 }) param("on", true) param("tint", { 1, 0, 0 })
                                param("hex", "#ff0000") param("on", true) return {})";
  const auto parameters =
      run_script(script, {.defines = {{"n", "4"}, {"on", "false"}, {"tint", "#00ff00"}, {"hex", "0,0,1"}}}).parameters;
  ASSERT_EQ(parameters.size(), 4);
  EXPECT_EQ(parameters[0].value.number(), 4);
  EXPECT_EQ(parameters[0].fallback.number(), 3);
  EXPECT_EQ(parameters[0].most, 9);
  EXPECT_FALSE(parameters[1].value.boolean());
  EXPECT_EQ(parameters[2].value.vec3(), Vec3(0, 1, 0));
  EXPECT_EQ(parameters[3].value.color(), Vec3(0, 0, 1));

  const std::vector<std::array<std::string, 3>> refused{{"n", "10", "-D n: expected a number from 1 to 9, got 10"},
                                                        {"n", "1,5", R"(got "1,5")"},
                                                        {"on", "maybe", "expected true or false"},
                                                        {"hex", "red", "#rrggbb"},
                                                        {"tnt", "1", R"(no param "tnt"; did you mean "tint"?)"}};
  for (const auto& [name, text, expected] : refused) {
    expect_refusals({{script, expected}}, {.defines = {{name, text}}});
    EXPECT_EQ(script_error(script, {.defines = {{name, text}}, .ignore_stale_defines = true}), "no error");
  }
  expect_refusals({{"param('a', 2, { max = 1 })", "param a: expected"},
                   {"param('a', 1, { maxi = 1 })", R"(did you mean "max"?)"},
                   {"param('a')", "as the default"},
                   {"param('a', 1) param('a', 2)", "already declared"}});
}

}  // namespace
}  // namespace isomarch
