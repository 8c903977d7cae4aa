#include "app/cli/commands.hpp"
#include "app/cli/open_device.hpp"
#include "app/output/still.hpp"

namespace isomarch {

int render_command(const Options& options, const std::filesystem::path& output) {
  const ScenePtr scene = load_scene(options.scene(), options.read);
  Renderer renderer = open_renderer(options);
  renderer.set_scene(scene);
  render_still(renderer, Shot::of(*scene, options.override(scene->settings)), output);
  return 0;
}

}  // namespace isomarch
