#include "tests/render/support.hpp"

#include "kernels/layout.h"
#include "tests/render/embedded.hpp"

#include <cstdlib>

namespace isomarch {
namespace {

Features plain_features() {
  Features features{.chamfer = true};
  for (const char* name : {"sphere", "box", "cylinder", "cone", "capsule", "torus", "plane"}) {
    features.kinds |= std::uint64_t{1} << find_type(Family::Node, name)->shape->kind;
  }
  return features;
}

Features all_features() {
  return {(std::uint64_t{2} << shapes().back().kind) - 1, ~0U, ~0U, limits::open_groups, true, true, true, false};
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

std::shared_ptr<Scene> lua_scene(const std::string& script, const std::map<std::string, std::string>& defines) {
  auto scene = make_scene(parse_source(script, "test.lua", {.defines = defines}));
  Features& features = scene->geometry.features;
  const Features plain = plain_features();
  const bool is_plain = (features.kinds & ~plain.kinds) == 0 && features.warps == 0 && !features.patterns &&
                        features.group_depth == plain.group_depth;
  const bool surroundings = features.surroundings;
  features = is_plain ? plain : all_features();
  features.surroundings = surroundings;
  scene->geometry.may_glow = scene->geometry.may_transmit = true;
  return scene;
}

std::shared_ptr<Scene> random_tree(int seed, Vocabulary vocabulary) {
  return lua_scene(std::string(test_file("tests/render/random_tree.lua")),
                   {{"seed", std::to_string(seed)},
                    {"everything", vocabulary != Vocabulary::Plain ? "true" : "false"},
                    {"noisy", vocabulary == Vocabulary::Everything ? "true" : "false"}});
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

glm::dvec4 mean(const FloatImage& image) {
  glm::dvec4 sum(0);
  for (const glm::vec4& pixel : image.pixels) sum += pixel;
  return sum / static_cast<double>(image.pixels.size());
}

}  // namespace isomarch
