#include "app/cli/commands.hpp"

#include <fmt/core.h>

namespace isomarch {

int check_command(const Options& options) {
  int status = 0;
  for (const std::filesystem::path& path : options.scenes) {
    try {
      const size_t shapes = load_scene(path, options.read)->geometry.origins.size();
      if (!options.quiet) fmt::print(stderr, "{}: valid, {} shape{}\n", path.string(), shapes, shapes == 1 ? "" : "s");
    } catch (const SceneError& error) {
      fmt::print(stderr, "{}\n", error.what());
      status = 1;
    }
  }
  return status;
}

}  // namespace isomarch
