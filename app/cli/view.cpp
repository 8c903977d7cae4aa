#include "app/cli/commands.hpp"
#include "app/cli/open_device.hpp"
#include "app/output/png.hpp"
#include "app/output/whole_file.hpp"

#include <fmt/core.h>

namespace isomarch {

int view_command(const Options& options, const ViewOptions& /*viewing*/) {
  const ScenePtr scene = load_scene(options.scene(), options.read);
  Renderer renderer = open_renderer(options);
  renderer.set_scene(scene);
  const Picture picture = renderer.render(Shot::of(*scene, options.override(scene->settings)));
  fmt::print(stderr, "Wrote {}\n", write_new_file("isomarch.png", encode_png(picture)).string());
  return 0;
}

}  // namespace isomarch
