#include "app/cli/commands.hpp"
#include "app/cli/open_device.hpp"
#include "app/output/png.hpp"

namespace isomarch {

int render_command(const Options& options, const std::filesystem::path& output) {
  const ScenePtr scene = load_scene(options.scene(), options.read);
  Renderer renderer = open_renderer(options);
  renderer.set_scene(scene);
  write_png(output, renderer.render(Shot::of(*scene, options.override(scene->settings))));
  return 0;
}

}  // namespace isomarch
