#include "tests/render/support.hpp"

#include "kernels/layout.h"
#include "kernels/probe.h"
#include "tests/render/embedded.hpp"

#include <cstdlib>

namespace isomarch {
namespace {

Features plain_features() {
  Features features{.chamfer = true};
  for (const char* name : {"sphere", "box", "cylinder", "cone", "capsule", "torus", "plane"}) {
    features.kinds |= std::uint64_t{1} << find_type(Family::Node, name)->shape->kind;
  }
  features.kinds |= 1U << device::KIND_RESTART | 1U << device::KIND_SWAP;
  features.group_depth = 8;
  return features;
}

/// Every shape, in floats and in doubles, and no more than `extrude` needs.
Features features_with_doubles() {
  Features features = plain_features();
  for (const Shape& shape : shapes()) features.kinds |= 1UL << shape.kind | 1UL << shape.kind_in_doubles();
  features.corners = features.patterns = true;
  return features;
}

bool covers(const Features& set, const Features& needed) {
  return (needed.kinds & ~set.kinds) == 0 && (needed.warps & ~set.warps) == 0 &&
         needed.group_depth <= set.group_depth && needed.patterns <= set.patterns && needed.corners <= set.corners;
}

Features all_features() {
  Features features = plain_features();
  for (const Shape& shape : shapes()) {
    features.kinds |= 1UL << shape.kind;
    if (shape.field == device::FIELD_FRACTAL) features.apart_kinds |= 1UL << shape.kind;
  }
  features.kinds |= 1UL << device::KIND_PAINT;
  features.warps = (1U << device::WARP_DEFORM) - 1;
  features.group_depth = limits::open_groups;
  features.corners = features.patterns = true;
  return features;
}

/// Adds the scene's routines, and every word that could call them.
Features with_functions(Features set, const Features& needed) {
  set.routines = needed.routines;
  set.wide_functions = needed.wide_functions;
  for (const RoutinePtr& routine : set.routines) {
    const std::uint64_t shape = routine->role == Role::Solid      ? 1UL << device::KIND_SOLID
                                : routine->role == Role::Estimate ? 1UL << device::KIND_ESTIMATE
                                                                  : 0;
    set.kinds |= shape;
    set.apart_kinds |= shape;
    if (routine->role == Role::Graph) set.kinds |= 1UL << device::KIND_DISPLACE | 1UL << device::KIND_MORPH;
    if (routine->role == Role::Deform) set.warps |= 1U << device::WARP_DEFORM;
  }
  return set;
}

}  // namespace

// Never destroyed, since a driver may have shut down by then.
const Device& test_device() {
  const char* choice = std::getenv("ISOMARCH_TEST_DEVICE");
  static const auto* device = new Device(choose_device(choice != nullptr ? choice : ""));
  return *device;
}

Renderer& renderer(bool prune) {
  static auto* pruning = new Renderer(test_device());
  static auto* whole = new Renderer(test_device(), {.prune = false});
  return prune ? *pruning : *whole;
}

void share_kernels(Features& features) {
  for (const Features& fixed : {plain_features(), all_features(), features_with_doubles()}) {
    Features set = with_functions(fixed, features);
    if (!covers(set, features)) continue;
    set.surroundings = features.surroundings;
    set.apart_kinds |= features.apart_kinds;
    features = set;
    break;
  }
}

std::shared_ptr<Scene> lua_scene(const std::string& script, const std::map<std::string, std::string>& defines) {
  auto scene = make_scene(parse_source(script, "test.lua", {.defines = defines}));
  share_kernels(scene->geometry.features);
  scene->geometry.may_glow = scene->geometry.may_transmit = true;
  return scene;
}

std::shared_ptr<Scene> random_tree(int seed, Vocabulary vocabulary, Setting setting) {
  return lua_scene(std::string(test_file("tests/render/random_tree.lua")),
                   {{"seed", std::to_string(seed)},
                    {"everything", vocabulary != Vocabulary::Plain ? "true" : "false"},
                    {"setting", std::to_string(static_cast<int>(setting))},
                    {"noisy", vocabulary == Vocabulary::Everything ? "true" : "false"}});
}

ScenePtr crowd(int count, double extent, double radius, double far) {
  return lua_scene(R"(
    local count, extent, radius = param("count", 1), param("extent", 1), param("radius", 1)
    local parts = { smooth = radius / 2 }
    local function near(size) return { size * (2 * math.random() - 1), size * (2 * math.random() - 1), size * (2 * math.random() - 1) } end
    for i = 1, count do
      local ball = sphere { radius = radius }
      if i % 4 == 0 then ball = ball - (box { size = radius, position = near(radius) } + sphere { radius = radius / 2, position = near(radius) }) end
      if i % 7 == 0 then ball = ball & union { box { size = 1.5 * radius }, sphere { radius = radius, position = near(radius) }, smooth = radius / 9 } end
      parts[i] = ball:translate(near(extent)):material { color = vec3(near(0.5)) + 0.5 }
    end
    return { camera = { position = { 1, 2, 4 } }, objects = { union(parts), torus { position = { param("far", 1), 0, 0 }, tube = 0.1 }, torus { position = { -1, 0, 0 }, tube = 0.1 } } })",
                   {{"count", std::to_string(count)},
                    {"extent", std::to_string(extent)},
                    {"radius", std::to_string(radius)},
                    {"far", std::to_string(far)}});
}

int seed_count(int usual) {
  const char* wanted = std::getenv("ISOMARCH_TEST_SEEDS");
  return wanted != nullptr ? std::stoi(wanted) : usual;
}

Shot quick_shot(const Scene& scene, Mode mode, const glm::ivec2& size) {
  RenderSettings settings = scene.settings;
  settings.mode = mode;
  settings.size = size;
  settings.samples = 1;
  settings.denoise = false;
  return Shot::of(scene, settings);
}

Picture draw(const ScenePtr& scene, Mode mode, const glm::ivec2& size, Renderer& with) {
  with.set_scene(scene);
  return with.render(quick_shot(*scene, mode, size));
}

FloatImage draw_linear(const ScenePtr& scene, Mode mode, int samples, const glm::ivec2& size, int bounces) {
  Shot shot = quick_shot(*scene, mode, size);
  shot.settings.samples = samples;
  shot.settings.bounces = bounces;
  shot.keeps_floats = true;
  renderer().set_scene(scene);
  renderer().render(shot);
  return renderer().read_layer(Layer::Color);
}

double differing(const Picture& a, const Picture& b, int levels) {
  if (a.size != b.size) return 1;
  double count = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    const glm::ivec4 change = abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i]));
    count += any(greaterThan(change, glm::ivec4(levels))) ? 1 : 0;
  }
  return count / static_cast<double>(a.pixels.size());
}

testing::AssertionResult differs_only_at_edges(const Picture& picture, const ScenePtr& reference, Mode mode,
                                               Renderer& with, double edge_width) {
  constexpr int levels = 3;
  constexpr int jump_levels = 16;
  const Picture expected = draw(reference, mode, picture.size, with);
  const Shot whole = quick_shot(*reference, mode, picture.size);
  const Basis basis = basis_of(whole.camera);
  const auto seen_beside = [&](const glm::ivec2& pixel, double x, double y) {
    Shot shot = whole;
    shot.region = {pixel, {1, 1}};
    const Vec3 shift = (basis.right * x + basis.up * y) * (whole.camera.target_height() / picture.size.y);
    shot.camera.target += shift;
    if (shot.camera.orthographic) shot.camera.position += shift;
    return glm::ivec4(with.render(shot).pixels[0]);
  };
  for (int i = 0; i < picture.size.x * picture.size.y; ++i) {
    const glm::ivec2 pixel(i % picture.size.x, i / picture.size.x);
    const glm::ivec4 seen(picture.pixels[i]);
    glm::ivec4 low(expected.pixels[i]);
    glm::ivec4 high = low;
    const auto is_within = [&] { return all(lessThanEqual(abs(seen - clamp(seen, low, high)), glm::ivec4(levels))); };
    // Rays resolve 1/40 of a pixel, and at worst 0.4. One that touches an outline may have any normal.
    bool on_edge = false;
    for (double radius = 0.01; radius < 0.4 && !on_edge && !is_within(); radius *= 1.5) {
      for (int turn = 0; turn < 8; ++turn) {
        const double angle = 2 * pi * (turn + 99 * radius) / 8;
        const glm::ivec4 beside = seen_beside(pixel, radius * std::cos(angle), radius * std::sin(angle));
        low = min(low, beside);
        high = max(high, beside);
      }
      on_edge = radius < edge_width && any(greaterThan(high - low, glm::ivec4(jump_levels)));
    }
    if (!on_edge && !is_within()) {
      return testing::AssertionFailure() << mode_names.at(static_cast<size_t>(mode)) << " pixel " << pixel << " is "
                                         << seen << ", and the reference there is from " << low << " to " << high;
    }
  }
  return testing::AssertionSuccess();
}

glm::dvec4 mean(const FloatImage& image) {
  glm::dvec4 sum(0);
  for (const glm::vec4& pixel : image.pixels) sum += pixel;
  return sum / static_cast<double>(image.pixels.size());
}

}  // namespace isomarch
