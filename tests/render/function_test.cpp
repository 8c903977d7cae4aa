// Shaders and formulas against built-in shapes with the same surface.

#include "app/field/scene_prelude.hpp"
#include "tests/render/function_support.hpp"

#include <gmock/gmock.h>

namespace isomarch {
namespace {

using testing::HasSubstr;

TEST(Functions, EqualTheBuiltInShapesAtAnyScaleOfValue) {
  for (const std::string gain : {"1", "1000", "0.001"}) {
    for (const auto& [values, shape] : {std::pair{"radius = 0.8", "sphere { radius = 0.8 }"},
                                        {"core = { 0.7, 0.4, 0.55 }", "box { size = { 1.4, 0.8, 1.1 } }"},
                                        {"ring = 0.7, radius = 0.25", "torus { radius = 0.7, tube = 0.25 }"}}) {
      expect_alike_apart_and_on_the_tape({fmt::format("solid {{ gain = {}, {} }}", gain, values), shape});
    }
  }
}

TEST(Functions, AreCutToTheirBox) {
  expect_alike_apart_and_on_the_tape({"ball(1, { size = { 1.6, 1.4, 1.5 } }):rotate(10, 20, 30)",
                                      "(sphere {} & box { size = { 1.6, 1.4, 1.5 } }):rotate(10, 20, 30)"});
}

/// Functions that are no distance, in one shader.
constexpr const char* awkward = R"lua(
  local forms = { cubed = 0, signed = 1, unsigned = 2, pole = 3, ramp = 4, undefined = 5, flush = 6, sheet = 7,
    bubble = 8, bump = 9, charge = 10, voxels = 11 }
  local function awkward(name)
    return glsl([[
      uniform int form;
      float map(vec3 p) {
        float ball = length(p) - 0.8;
        vec3 q = p - vec3(0.21, 0.13, 0.34);
        if (form == 0) return ball * ball * ball;
        if (form == 1) return sign(ball);
        if (form == 2) return length(max(abs(p) - 0.6, 0.0));
        if (form == 3) return p.y - 0.1 / p.x;
        if (form == 4) return p.y - 0.2 * atan(p.z, p.x);
        if (form == 5) return abs(p.z) - sqrt(0.64 - p.x * p.x - p.y * p.y);
        if (form == 6) return max(block(p, vec3(0.7)), -block(p - vec3(0, 0.35, 0), vec3(0.4, 0.35, 0.4)));
        if (form == 7) return abs(p.y - 0.1) - 1e-4;
        if (form == 8) return abs(ball) - 1e-4;
        if (form == 9) return 1.0 - 2.0 * exp2(-dot(q, q) / (0.02 * 0.02));
        if (form == 10) return 1.0 - 0.16 / dot(p, p);
        return length(floor(4.0 * p) + 0.5) - 3.0;
      }]], { values = { form = forms[name] } })
  end
  local function voxels()
    local cubes = {}
    for i = 0, 215 do
      local centre = vec3(i % 6, i // 6 % 6, i // 36) - 2.5
      if centre:length() < 3 then cubes[#cubes + 1] = box { size = 0.25, position = centre / 4 } end
    end
    return union(cubes)
  end
)lua";

TEST(Functions, NeedNotBeDistances) {
  for (const std::string form : {"cubed", "signed"})
    expect_alike_apart_and_on_the_tape({"awkward '" + form + "'", "sphere { radius = 0.8 }"}, awkward);
  expect_alike_apart_and_on_the_tape({"awkward 'unsigned'", "box { size = 1.2 }"}, awkward);
}

TEST(Functions, HaveLitWallsWhereTheyJump) {
  expect_alike_apart_and_on_the_tape({"awkward 'pole'", "box { size = 2, position = { 1, 0, 0 } }",
                                      "position = { -3, 1.5, 1 }, target = { 0, 0.5, 0 }, fov = 8"},
                                     awkward);
  expect_alike_apart_and_on_the_tape({"awkward 'ramp'", "box { size = 2, position = { 0, 0, 1 } }",
                                      "position = { -1.5, 1, -3 }, target = { -0.65, 0.25, 0 }, fov = 4"},
                                     awkward);
  expect_alike_apart_and_on_the_tape({"awkward 'voxels'", "voxels()"}, awkward);
}

TEST(Functions, ReachRightUpToAPole) {
  for (const std::string cut : {"", " & box { size = 9 }"}) {
    const ScenePtr scene =
        function_scene("awkward 'pole'" + cut, "position = { -3, 1.5, 1 }, target = { 0, 0.5, 0 }", awkward);
    renderer().set_scene(scene);
    EXPECT_NEAR(renderer().pick(quick_shot(*scene, Mode::Draft), {80, 60}).value().position.x, 0, 1e-3) << cut;
  }
  expect_alike({"box { position = { 0, 0, -0.3 } } - awkward 'charge'",
                "box { position = { 0, 0, -0.3 } } - sphere { radius = 0.4 }",
                "position = { 0, 0, 2 }, target = { 0, 0, 0 }, fov = 10"},
               awkward);
}

TEST(Functions, LeaveNoSkinOnAFlushCut) {
  expect_alike_apart_and_on_the_tape(
      {"awkward 'flush'", "box { size = 1.4 } - box { size = { 0.8, 0.7, 0.8 }, position = { 0, 0.35, 0 } }"}, awkward);
}

TEST(Functions, KeepThinSheetsAndSmallBumps) {
  expect_alike_apart_and_on_the_tape({"awkward 'sheet'", "box { size = { 2, 2e-4, 2 }, position = { 0, 0.1, 0 } }"},
                                     awkward);
  expect_alike_apart_and_on_the_tape({"awkward 'bubble'", "sphere { radius = 0.8001 }"}, awkward);
  expect_alike_apart_and_on_the_tape({"awkward 'bump'", "sphere { radius = 0.02, position = { 0.21, 0.13, 0.34 } }",
                                      "position = { 1.3, 1.9, 3.1 }, target = { 0.21, 0.13, 0.34 }, fov = 2"},
                                     awkward);
}

TEST(Functions, AFormulaShowsNothingWhereItIsUndefined) {
  expect_alike_apart_and_on_the_tape({"formula { expression = 'abs(z) - sqrt(1 - x^2 - y^2)', size = 3 }", "sphere {}",
                                      "position = { 0, 0, 4 }, target = { 0, 0, 0 }"});
}

/// Balls on a spiral, joined with a `k` that may be 0.
constexpr const char* beads = R"lua(
  local function place(i) return vec3(0.7 * math.cos(0.7 * i), 0.04 * i - 0.7, 0.7 * math.sin(0.7 * i)) end
  local function built_in(k)
    local all = { smooth = k }
    for i = 1, 32 do all[i] = sphere { radius = 0.2, position = place(i) } end
    return union(all)
  end
  local function written_out(k)
    local code = [[
      float blend(float a, float b, float k) { float h = max(k - abs(a - b), 0.0) / k; return min(a, b) - h * h * k / 4.0; }
      float map(vec3 p) { float d = 9.0, e;]]
    for i = 1, 32 do
      code = code .. ("e = length(p - vec3(%f, %f, %f)) - 0.2;"):format(place(i).x, place(i).y, place(i).z)
      code = code .. (k > 0 and ("d = blend(d, e, %f);"):format(k) or "d = min(d, e);")
    end
    return glsl(code .. "return d; }")
  end
  local looped = glsl([[
    uniform int count;
    float map(vec3 p) {
      float d = 9.0;
      for (int i = 1; i <= count; ++i) d = min(d, length(p - vec3(0.7 * cos(0.7 * i), 0.04 * i - 0.7, 0.7 * sin(0.7 * i))) - 0.2);
      return d;
    }]], { values = { count = 32 } })
)lua";

TEST(Functions, GatesSkipOnlyWhatLoses) {
  for (const std::string k : {"(0)", "(0.15)"}) {
    EXPECT_THAT(function_scene("written_out" + k, usual_camera, beads)->geometry.features.routines.at(0)->plain,
                HasSubstr("open"));
    expect_alike_apart_and_on_the_tape({"written_out" + k, "built_in" + k}, beads);
  }
}

TEST(Functions, MayLoop) { expect_alike_apart_and_on_the_tape({"looped", "built_in(0)"}, beads); }

TEST(Functions, ValuesAndTimeMoveThePictureAndCompileNothing) {
  const auto at = [](double radius, double time) {
    return make_scene(parse_source(fmt::format(R"(return {{ camera = {{ position = {{ 0, 0, 4 }} }}, objects = {{
      shader {{ values = {{ secret_radius = {0} }}, entry = "secret_entry", code = [[
        uniform float secret_radius;  // secret comment
        float secret_entry(vec3 secret_point) {{ return length(secret_point) - secret_radius - iTime; }}]] }},
      formula {{ expression = "hypot(x, y, z) - secret - {0}", values = {{ secret = {1} }}, position = {{ 0, 0, -3 }} }} }} }})",
                                               radius, time),
                                   "test.lua", {.time = time}));
  };
  const std::string source = scene_prelude(at(0.1, 0)->geometry.features);
  EXPECT_THAT(source, testing::Not(HasSubstr("secret")));
  for (const auto& [radius, time] : {std::pair{0.5, 0.0}, {0.25, 0.5}, {0.25, 0.25}}) {
    const ScenePtr scene = at(radius, time);
    EXPECT_EQ(scene_prelude(scene->geometry.features), source);
    renderer().set_scene(scene);
    EXPECT_NEAR(renderer().pick(quick_shot(*scene, Mode::Draft), {80, 60}).value().position.z, radius + time, 1e-3);
  }
}

TEST(Functions, OneThatIsNowhereNegativeGetsAHint) {
  std::string warnings;
  renderer().on_warning([&](const std::string& warning) { warnings += warning; });
  draw(function_scene("ball(0.5)"), Mode::Normal);
  EXPECT_EQ(warnings, "");
  draw(function_scene("ball(-0.1)"), Mode::Normal);
  EXPECT_THAT(warnings, HasSubstr("fractal = true"));
  renderer().on_warning({});
}

TEST(Functions, GiveTheirTrapToARamp) {
  const std::string look = ":material { color = ramp { stops = { { 0, { 1, 0, 0 } }, { 0.6, { 0, 0, 1 } } }, over = ";
  expect_alike_apart_and_on_the_tape(
      {"glsl('vec2 map(vec3 p) { return vec2(length(p) - 0.8, p.y); }')" + look + "'trap' } }",
       "sphere { radius = 0.8 }" + look + "'y' } }"});
}

/// The same within each threefold zoom towards the corner (1, 1, 1).
constexpr const char* sponge = R"lua(
  local function sponge(levels)
    return glsl([[
      uniform int levels;
      float map(vec3 p) {
        float d = block(p, vec3(1)), scale = 1.0;
        for (int i = 0; i < levels + int(round(log(iZoom) / log(3.0))); ++i) {
          vec3 r = abs(1.0 - 3.0 * abs(mod(p * scale, 2.0) - 1.0));
          scale *= 3.0;
          d = max(d, (min(max(r.x, r.y), min(max(r.y, r.z), max(r.z, r.x))) - 1.0) / scale);
        }
        return d;
      }]], { fractal = true, size = 2.5, values = { levels = levels } })
  end
)lua";

TEST(FractalShaders, HaveTheSurfaceOfTheirEstimate) {
  expect_alike_apart_and_on_the_tape(
      {"glsl('float map(vec3 p) { return abs(length(p) - 0.8); }', { fractal = true })", "sphere { radius = 0.8 }"});
}

TEST(FractalShaders, LookTheSameAtAnyZoom) {
  const auto zoomed = [](int levels, const std::string& cut) {
    const double size = std::pow(3, -levels);
    const std::string camera =
        fmt::format("position = 1 + vec3(1.1, 1.6, 2.7) * {0}, target = 1 - vec3(0.6, 0.6, 0.6) * {0}, fov = 12", size);
    return draw(function_scene("sponge(2)" + cut, camera, sponge), Mode::Normal);
  };
  for (const std::string cut : {"", " & box { size = 9 }"}) {
    const Picture near = zoomed(3, cut);
    for (const int levels : {10, 19}) {  // 3⁻¹⁹ is 1e-9.
      const Picture far = zoomed(levels, cut);
      EXPECT_LT(differing(near, far, 8), 0.02) << levels << cut;
    }
  }
}

}  // namespace
}  // namespace isomarch
