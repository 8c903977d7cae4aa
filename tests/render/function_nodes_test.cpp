// Functions among other nodes, and the nodes and noises that call functions.

#include "app/field/points.hpp"
#include "tests/render/function_support.hpp"

namespace isomarch {
namespace {

/// `object` is Lua in which `B(radius)` is a ball: a shader, and for the reference a built-in sphere.
void expect_like_a_sphere(const std::string& object, const std::string& camera = usual_camera) {
  const auto with = [&](const char* ball) { return fmt::format("(function(B) return {} end)({})", object, ball); };
  expect_alike({with("function(r) return ball(r, { size = 2 * r + 1.5 }) end"),
                with("function(r) return sphere { radius = r } end"), camera});
}

TEST(FunctionNodes, BlendAndCutAsShapesDo) {
  for (const std::string operation : {"union", "difference", "intersection"}) {
    for (const std::string k : {"0", "0.2"}) {
      const std::string other = "box { size = 1.1, position = { 0.3, 0.3, 0.3 }, material = { color = { 1, 0, 0 } } }";
      expect_like_a_sphere(fmt::format("{} {{ B(0.7), {}, smooth = {} }}", operation, other, k));
      expect_like_a_sphere(fmt::format("{} {{ {}, B(0.7), smooth = {} }}", operation, other, k));
    }
  }
}

TEST(FunctionNodes, TakeModifiersAsShapesDo) {
  for (const char* object : {
           "B(0.6):offset { distance = 0.2 }",
           "B(0.9):offset { distance = -0.2 }",
           "B(0.8):shell { thickness = 0.1 } - box { size = 2, position = { 0, 1.3, 0 } }",
           "B(0.3):tile { spacing = { 1.1, 0, 1.1 } } & box { size = 3 }",
           "B(0.5):translate(0.4, 0, 0):twist { rate = 120 }",
           "B(0.6):scale(1.8, 0.5, -1):rotate(20, 30, 0)",
           "union { B(0.6):scale(1.8, 0.5, 1), B(0.4):translate(0, 0.5, 0), smooth = 0.1 }",
           "B(0.06):array { count = { 7, 6, 7 }, spacing = 0.25 }",
       }) {
    expect_like_a_sphere(object);
  }
}

TEST(FunctionNodes, MayHoldTheCamera) {
  const std::string inside = "position = { 0.1, 0.2, 0.3 }, target = { 1, 0.5, 0 }";
  expect_like_a_sphere("B(0.9)", inside);
  expect_like_a_sphere("B(0.9) & box { size = 1.5 }", inside);
  expect_like_a_sphere("box { size = 4 } - B(0.9)", inside);
}

TEST(FunctionNodes, RefractAsShapesDo) {
  const auto lens = [](const std::string& ball) {
    return draw_linear(function_scene(ball + ":material { transmission = 1, roughness = 0, color = { 0.6, 1, 0.8 } },"
                                             "box { position = { -1, -1, -2 }, material = { color = { 1, 0, 0 } } }"),
                       Mode::Path, 8, {48, 36});
  };
  const FloatImage seen = lens("ball(0.8)");
  const FloatImage expected = lens("sphere { radius = 0.8 }");
  double error = 0;
  for (size_t i = 0; i < seen.pixels.size(); ++i) error += length(seen.pixels[i] - expected.pixels[i]);
  EXPECT_LT(error / static_cast<double>(seen.pixels.size()), 0.003);
}

TEST(FunctionNodes, ArePrunedAmongAThousandSpheres) {
  const std::string crowd = R"(
    local function crowd(middle)
      math.randomseed(1)
      local all = { middle, smooth = 0.03 }
      for i = 2, 1001 do all[i] = sphere { radius = 0.04, position = vec3(math.random(), math.random(), math.random()) * 2 - 1 } end
      return union(all)
    end)";
  const ScenePtr scene = function_scene("crowd(ball(0.7))", usual_camera, crowd);
  const Picture picture = draw(scene, Mode::Normal, {64, 48});
  EXPECT_TRUE(differs_only_at_edges(picture, scene, Mode::Normal, renderer(false)));
  EXPECT_TRUE(differs_only_at_edges(picture, function_scene("crowd(sphere { radius = 0.7 })", usual_camera, crowd),
                                    Mode::Normal));
}

TEST(FunctionNodes, CanBePicked) {
  for (const std::string cut : {"", " & box { size = 9 }"}) {
    const ScenePtr scene = function_scene("sphere { position = { 0, 0, -2 } }, ball(0.6, { name = 'mine' })" + cut,
                                          "position = { 0, 0, 4 }, target = { 0, 0, 0 }");
    renderer().set_scene(scene);
    const Picked picked = renderer().pick(quick_shot(*scene, Mode::Draft), {80, 60}).value();
    EXPECT_NEAR(picked.position.z, 0.6, 1e-3);
    EXPECT_EQ((*picked.origin->named)["name"].text(), "mine");
  }
}

TEST(FunctionNodes, AnswerQueriesForPoints) {
  constexpr double band = 0.2;
  const ScenePtr scene = function_scene("ball(0.5):translate(1, 0, 0)");
  PointQuery query(test_device(), renderer().programs(),
                   encode_for_points(*scene->source.document, test_device().info, band));
  const Vec3 outwards = normalize(Vec3(1, 2, -3));
  for (const double height : {-0.4, -0.15, 0.0, 0.1, 0.19, 0.3, 5.0}) {
    const Vec3 point = Vec3(1, 0, 0) + outwards * (0.5 + height);
    const PointSample sample = query.sample({&point, 1})[0];
    EXPECT_NEAR(sample.value, std::clamp(height, -band, band), 1e-5);
    EXPECT_PRED2(is_close, Vec3(sample.gradient), std::abs(height) < band ? outwards : Vec3(0));
  }
}

constexpr const char* deforms = R"lua(
  local part = box { size = { 1.1, 1.3, 0.5 } } - sphere { radius = 0.4 }
  local function moved(node, values)
    return node:deform { size = 2.4, values = values, code = [[
      uniform vec3 shift; uniform float rate, period;
      vec3 deform(vec3 p) {
        if (period > 0.0) p.xz = mod(p.xz + period / 2.0, period) - period / 2.0;
        float c = cos(radians(rate) * p.y), s = sin(radians(rate) * p.y);
        return vec3(c * p.x - s * p.z, p.y, s * p.x + c * p.z) - shift;
      }]] }
  end
)lua";

TEST(Deform, EqualsTheBuiltInModifiers) {
  for (const Twins& twins : std::vector<Twins>{
           {"part:deform { code = 'vec3 deform(vec3 p) { return p; }' }", "part"},
           {"moved(part, { shift = { 0.9, 0.1, -0.3 } })", "part:translate(0.9, 0.1, -0.3) & box { size = 2.4 }"},
           {"moved(part:translate(9, 0, 0), { shift = { -9, 0, 0 } }):scale(0.7):rotate(10, 20, 30)",
            "part:scale(0.7):rotate(10, 20, 30)"},
           {"moved(part, { rate = 90 })", "part:twist { rate = 90 }"},
           {"moved(part:scale(0.4), { period = 0.8 })",
            "part:scale(0.4):tile { spacing = { 0.8, 0, 0.8 } } & box { size = 2.4 }"},
           {"box {} - moved(part, { rate = 90 })", "box {} - part:twist { rate = 90 }"},
           {"union { moved(part, {}), sphere { radius = 0.4, position = { 0.6, 0.6, 0 } }, smooth = 0.2 }",
            "union { part, sphere { radius = 0.4, position = { 0.6, 0.6, 0 } }, smooth = 0.2 }"},
       }) {
    expect_alike(twins, deforms);
  }
}

TEST(Deform, HasWallsWhereItJumps) {
  expect_alike({"moved(sphere { radius = 0.3, position = { 0.3, 0, 0 } }, { period = 0.8 })",
                "(sphere { radius = 0.3, position = { 0.3, 0, 0 } } & box { size = 0.8 })"
                ":array { count = { 3, 1, 3 }, spacing = 0.8 }"},
               deforms);
}

TEST(Morph, MixesTheValuesOfItsChildren) {
  const std::string children = "morph { box { size = 1.2 }, torus { radius = 0.8, tube = 0.2 }, amount = ";
  for (const Twins& twins : std::vector<Twins>{
           {children + "0 }", "box { size = 1.2 }"},
           {children + "1 }", "torus { radius = 0.8, tube = 0.2 }"},
           {"morph { sphere { radius = 0.2 }, sphere { radius = 1.2 } }", "sphere { radius = 0.7 }"},
           {"box { size = 1.2 } - morph { sphere { radius = 0.2 }, sphere { radius = 1.2 } }",
            "box { size = 1.2 } - sphere { radius = 0.7 }"},
           {"morph { sphere { radius = 0.6 }, sphere { radius = 0.9 }, "
            "amount = 0.5 + 0.25 * noise.perlin { frequency = 2, octaves = 1 } }",
            "sphere { radius = 0.75 }:displace { amount = 0.075, noise = noise.perlin { frequency = 2, octaves = 1 } "
            "}"},
       }) {
    expect_alike(twins);
  }
}

constexpr const char* height = "local height = noise.shader { code = 'float map(vec3 p) { return p.y; }' }";

TEST(NoiseShaders, Displace) {
  // y - 0.2 - (y + 0.2) / 2 is zero at 0.6.
  expect_alike(
      {"plane { position = { 0, 0.2, 0 } }:displace { amount = 0.5, noise = noise.shader { code = "
       "'float map(vec3 p) { return clamp(p.y + 0.2, -1.0, 1.0); }' } } & sphere {}",
       "plane { position = { 0, 0.6, 0 } } & sphere {}"});
}

TEST(NoiseShaders, FeedARampAndMayBeDivided) {
  const auto painted = [](const std::string& top, const std::string& over) {
    return fmt::format(
        "sphere {{}}:material {{ color = ramp {{ stops = {{ {{ 0, 0.1 }}, {{ {}, 0.9 }} }}, over = {} }} }}", top,
        over);
  };
  expect_alike({painted("0.2", "height / 4"), painted("0.8", "'y'")}, height);
}

TEST(NoiseShaders, MakeStepsWithWalls) {
  expect_alike(
      {"plane {}:displace { amount = 0.3, noise = noise.shader { code = "
       "'float map(vec3 p) { return step(p.z, 0.1); }' } } & sphere {}",
       "(plane {} + box { size = { 4, 0.6, 2 }, position = { 0, 0, -0.9 } }) & sphere {}"});
}

TEST(Noise, DividingIsMultiplyingByTheInverse) {
  const std::string bumpy = "sphere { radius = 0.8 }:displace { noise = noise.perlin { frequency = 2, octaves = 2 }";
  expect_alike({bumpy + " / 4, amount = 0.4 }", bumpy + ", amount = 0.1 }"});
}

}  // namespace
}  // namespace isomarch
