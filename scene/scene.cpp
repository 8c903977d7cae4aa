#include "scene/scene.hpp"

#include "scene/assets/resolver.hpp"

namespace isomarch {
namespace {

RenderSettings read_settings(const Table& table) {
  return {.size = glm::ivec2(table["size"].vec2()),
          .mode = static_cast<Mode>(std::ranges::find(mode_names, table["mode"].text()) - mode_names.begin()),
          .samples = table["samples"].is_null() ? 0 : table["samples"].integer(),
          .bounces = table["bounces"].integer(),
          .denoise = table["denoise"].boolean(),
          .seed = static_cast<unsigned>(table["seed"].integer()),
          .exposure = table["exposure"].number(),
          .tone_curve = table["tonemap"].text() == "neutral"};
}

}  // namespace

Camera Scene::camera(double aspect) const { return read_camera(*source.document, framing, aspect); }

std::shared_ptr<Scene> make_scene(Source source) {
  auto scene = std::make_shared<Scene>();
  scene->source = std::move(source);
  if (!scene->source.resolver) scene->source.resolver = std::make_shared<Resolver>("");
  const Table& document = *scene->source.document;
  scene->geometry = encode_geometry(document, {}, scene->inputs());
  scene->source.uses_time |= scene->geometry.reads_time;
  scene->framing = scene->geometry.bounds;
  scene->lighting = read_lighting(document, *scene->source.resolver);
  scene->settings = read_settings(section(document, Family::Render));
  scene->settings.transparent = scene->lighting.environment.transparent;
  if (const Value* animation = document.find("animation")) {
    const Table& table = animation->table();
    scene->animation = {table["duration"].number(), table["fps"].number(), table["shutter"].number()};
  }
  return scene;
}

ScenePtr load_scene(const std::filesystem::path& path, const ReadOptions& options, const Box* framing) {
  const auto scene = make_scene(read_source(path, options));
  if (framing != nullptr) {
    scene->framing = *framing;
  } else if (frames_itself(*scene->source.document) && scene->source.uses_time && options.time != 0) {
    ReadOptions at_start = options;
    at_start.time = 0;
    at_start.resolver = scene->source.resolver;
    scene->framing = encode_geometry(*read_source(path, at_start).document, {}, {at_start.resolver, 0}).bounds;
  }
  return scene;
}

}  // namespace isomarch
