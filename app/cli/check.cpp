#include "app/cli/commands.hpp"
#include "app/formats/canvas.hpp"
#include "scene/document/printable.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

void check_size(const Scene& scene, const std::filesystem::path& path) {
  try {
    check_picture_size(scene.settings.size);
  } catch (const std::runtime_error& error) {
    throw SceneError({std::make_shared<std::string>(path.string())}, fmt::format("render.size: {}", error.what()));
  }
}

}  // namespace

int check_command(const Options& options) {
  int status = 0;
  for (const std::filesystem::path& path : options.scenes) {
    try {
      const ScenePtr scene = load_scene(path, options.read);
      check_size(*scene, path);
      if (!scene->geometry.warning.empty()) fmt::print(stderr, "{}\n", printable(scene->geometry.warning));
      const size_t shapes = scene->geometry.origins.size();
      const std::string name = printable_name(path.string());
      if (!options.quiet) fmt::print(stderr, "{}: valid, {} shape{}\n", name, shapes, shapes == 1 ? "" : "s");
    } catch (const SceneError& error) {
      fmt::print(stderr, "{}\n", error.what());
      status = 1;
    }
  }
  return status;
}

}  // namespace isomarch
