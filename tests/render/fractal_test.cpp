// Deep zooms into the fractals, against the sponge's self-similarity and against their formulas in doubles.

#include "tests/render/support.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

double bulb_estimate(const Vec3& c, int iterations) {
  Vec3 z = c;
  double stretch = 1;
  for (int i = 0; i < iterations && length(z) < 3; ++i) {
    const double polar = 8 * std::atan2(std::hypot(z.x, z.z), z.y);
    const double azimuth = 8 * std::atan2(z.x, z.z);
    stretch = 8 * std::pow(length(z), 7) * stretch + 1;
    z = c + std::pow(length(z), 8) *
                Vec3(std::sin(polar) * std::sin(azimuth), std::cos(polar), std::sin(polar) * std::cos(azimuth));
  }
  return 0.4 * length(z) * std::log(length(z)) / stretch;
}

double box_estimate(const Vec3& c, int iterations) {
  Vec3 z = c;
  double stretch = 1;
  for (int i = 0; i < iterations && length(z) < 1e3; ++i) {
    z = 2.0 * clamp(z, -1.0, 1.0) - z;
    const double factor = 1.8 / std::clamp(dot(z, z), 0.25, 1.0);
    z = c - factor * z;
    stretch = stretch * factor + 1;
  }
  return std::max(0.8 * (length(z) - 2) / stretch, largest(abs(c)) - 2);
}

double julia_estimate(const Vec3& start, int iterations) {
  const glm::dvec4 c(-0.2, 0.6, 0.2, 0.2);
  const double bound = 1.05 * (0.5 + std::sqrt(0.25 + length(c)));
  glm::dvec4 z(start, 0);
  double stretch = 1;
  for (int i = 0; i < iterations && length(z) < 16; ++i) {
    stretch *= 2 * length(z);
    z = c + glm::dvec4(z.x * z.x - z.y * z.y - z.z * z.z - z.w * z.w, 2 * z.x * z.y, 2 * z.x * z.z, 2 * z.x * z.w);
  }
  return 0.4 * length(z) * std::log(length(z) / bound) / std::max(stretch, 1.0);
}

struct Fractal {
  const char* name;
  double size;
  double (*estimate)(const Vec3&, int);

  /// Where a ray comes within `resolution` of it.
  Vec3 march(Vec3 point, const Vec3& direction, int iterations, double resolution) const {
    for (int step = 0; step < 10'000; ++step) {
      const double value = estimate(point, iterations);
      if (value < resolution) break;
      point += direction * std::min(value, 0.1);
    }
    return point;
  }
};

const std::array fractals{Fractal{"mandelbulb", 2.3, bulb_estimate}, Fractal{"mandelbox", 4, box_estimate},
                          Fractal{"julia", 3, julia_estimate}};
const Vec3 outwards = normalize(Vec3(0.52, 0.43, 0.74));

std::string lua_vector(const Vec3& v) { return fmt::format("vec3({}, {}, {})", v.x, v.y, v.z); }

/// A view from `outwards`, where the sun is too, of the point where that meets the surface.
struct CloseUp {
  CloseUp(const Fractal& fractal, int iterations, double zoom)
      : height(zoom * fractal.size),
        target(fractal.march(Vec3(0.03, 0.1, 0.02) + outwards * fractal.size, -outwards, iterations, 1e-3 * height)),
        object(fmt::format("{} {{ iterations = {} }}", fractal.name, iterations)) {}

  std::string perspective() const {
    return fmt::format("position = {}, target = {}", lua_vector(target + outwards * 1.4 * height), lua_vector(target));
  }
  /// It aims `behind` the surface.
  std::string orthographic(double behind) const {
    return fmt::format("position = {}, target = {}, projection = 'orthographic', height = {}",
                       lua_vector(target + outwards * 2.0), lua_vector(target - outwards * behind), height);
  }
  ScenePtr scene(const std::string& camera) const {
    return make_scene(parse_source(
        fmt::format("return {{ camera = {{ {} }}, lights = {{ sun {{ direction = {} }} }}, objects = {{ {} }} }}",
                    camera, lua_vector(outwards), object),
        "test.lua"));
  }

  double height;
  Vec3 target;
  std::string object;
};

TEST(Fractals, LieWhereTheirFormulasSayAtAnyZoom) {
  constexpr int iterations = 90;
  constexpr int rows = 100;
  for (const Fractal& fractal : fractals) {
    for (const double zoom : {1e-4, 1e-8, 1e-11}) {
      const CloseUp view(fractal, iterations, zoom);
      for (const std::string& lens : {view.perspective(), view.orthographic(0), view.orthographic(0.3)}) {
        SCOPED_TRACE(view.object + lens);
        const ScenePtr scene = view.scene(lens);
        const Shot shot = quick_shot(*scene, Mode::Normal, {rows, rows});
        const Camera& camera = shot.camera;
        const Basis basis = basis_of(camera);
        const double pixel = camera.target_height() / rows;
        renderer().set_scene(scene);
        int agreeing = 0;
        for (int i = 0; i < 25; ++i) {
          const Vec2 offset = Vec2(i % 5 - 2, i / 5 - 2) * 8.0;
          const Vec3 aside = (basis.right * offset.x - basis.up * offset.y) * pixel;
          const Vec3 start = camera.orthographic ? view.target + aside + outwards * 1e3 * view.height : camera.position;
          const Vec3 direction = normalize(basis.forward + (camera.orthographic ? Vec3(0) : aside / camera.distance()));
          const std::optional<Picked> picked = renderer().pick(shot, offset + rows / 2.0);
          ASSERT_TRUE(picked);
          // Where the estimate is far too small, a resolution of 1/40 of a pixel leaves the depth open by a few.
          const Vec3 earliest = fractal.march(start, direction, iterations, pixel / 4);
          const Vec3 latest = fractal.march(earliest, direction, iterations, pixel / 100);
          agreeing +=
              distance(picked->position, mix(earliest, latest, 0.5)) < distance(earliest, latest) / 2 + pixel ? 1 : 0;
        }
        EXPECT_EQ(agreeing, 25);
      }
    }
  }
}

TEST(Fractals, ShowASmoothPartWithoutGrainOrShadow) {
  constexpr int iterations = 3;
  for (const Fractal& fractal : fractals) {
    for (const double zoom : {1e-5, 1e-11}) {
      const CloseUp view(fractal, iterations, zoom);
      Vec3 gradient;
      for (int axis = 0; axis < 3; ++axis) {
        const Vec3 step = Mat3(1e-7)[axis];
        gradient[axis] =
            fractal.estimate(view.target + step, iterations) - fractal.estimate(view.target - step, iterations);
      }
      for (const std::string& lens : {view.perspective(), view.orthographic(0)}) {
        SCOPED_TRACE(view.object + lens);
        const ScenePtr scene = view.scene(lens);
        EXPECT_EQ(scene->geometry.warning, "");
        const auto middle_of_full_hd = [&](Mode mode) {
          Shot shot = quick_shot(*scene, mode, {1920, 1080});
          shot.region = {{944, 524}, {32, 32}};
          renderer().set_scene(scene);
          return renderer().render(shot);
        };
        double worst = 0;
        for (const auto& pixel : middle_of_full_hd(Mode::Normal).pixels)
          worst = std::max(worst, distance(Vec3(pixel) / 127.5 - 1.0, normalize(gradient)));
        EXPECT_LT(worst, 0.06);
        const Picture lit = middle_of_full_hd(Mode::Draft);
        const auto [darkest, brightest] =
            std::ranges::minmax(lit.pixels, {}, [](const auto& pixel) { return pixel.g; });
        EXPECT_LT(brightest.g - darkest.g, 8);
      }
    }
  }
}

/// The sponge's corner, from 3^-level as far away. The sponge is placed, and the camera and the sun with it.
ScenePtr sponge_corner(int level, bool orthographic, double scale) {
  return make_scene(
      parse_source(fmt::format("local near, orthographic, scale = 3 ^ -{}, {}, {}", level, orthographic, scale) + R"(
      local function turned(v) return scale == 1 and v or v:rotate(20, 30, 40) end
      local shift = scale == 1 and vec3(0) or vec3(1, -2, 0.5) * scale
      local function placed(v) return turned(v) * scale + shift end
      local target, back = 0.5 - vec3(0.16, 0.17, 0) * near, vec3(0.31, 0.23, 0.6)
      local sponge = scale == 1 and menger {} or menger {}:rotate(20, 30, 40):scale(scale):translate(shift)
      return { objects = { sponge }, lights = { sun { direction = turned(vec3(0.4, 0.9, 1)) } },
        environment = { color = 0.2 },
        camera = { position = placed(target + back * (orthographic and 1 or near)), target = placed(target), fov = 25,
          up = turned(vec3(0, 1, 0)), projection = orthographic and "orthographic" or nil,
          height = orthographic and 0.3 * near * scale or nil } })",
                   "test.lua"));
}

TEST(Fractals, TheSpongeLooksTheSameAfterEachThreefoldZoom) {
  for (const bool orthographic : {false, true}) {
    for (const double scale : {1.0, 1e-3, 1e5}) {
      for (const int level : {7, 15, 22}) {  // Heights of 1e-4 to 1e-11.
        SCOPED_TRACE(fmt::format("orthographic {}, scale {}, level {}", orthographic, scale, level));
        const ScenePtr deep = sponge_corner(level, orthographic, scale);
        EXPECT_EQ(deep->geometry.warning, "");
        const auto looks_like = [&](int shallow, Mode mode) {
          return differs_only_at_edges(draw(deep, mode, {64, 48}), sponge_corner(shallow, orthographic, scale), mode);
        };
        EXPECT_TRUE(looks_like(2, Mode::Normal));
        // Floats take a normal's differences along the sponge's axes and doubles along the scene's, so the very edges
        // of a turned one catch other light. Level 5 is in doubles too.
        EXPECT_TRUE(looks_like(scale == 1 ? 2 : 5, Mode::Draft));
      }
    }
  }
}

TEST(Fractals, PathsLightTheSpongeAlikeAtAnyZoom) {
  const auto light = [](int level) {
    return mean(draw_linear(sponge_corner(level, false, 1), Mode::Path, 8, {32, 24})).g;
  };
  EXPECT_NEAR(light(22) / light(2), 1, 0.02);
}

TEST(Fractals, FollowACameraThatZoomsInAndOut) {
  const ScenePtr wide = sponge_corner(0, true, 1);
  renderer().set_scene(wide);
  std::vector<std::pair<ScenePtr, Picture>> views;
  for (const int level : {1, 2, 12, 11}) {
    const ScenePtr own = sponge_corner(level, true, 1);
    views.emplace_back(own, renderer().render(quick_shot(*own, Mode::Normal, {64, 48})));
  }
  for (const auto& [own, picture] : views) EXPECT_TRUE(differs_only_at_edges(picture, own, Mode::Normal));
}

}  // namespace
}  // namespace isomarch
