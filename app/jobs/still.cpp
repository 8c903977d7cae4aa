#include "app/jobs/still.hpp"

#include "app/formats/picture_file.hpp"
#include "app/jobs/tiled_render.hpp"

namespace isomarch {

std::optional<std::filesystem::path> render_still(Renderer& renderer, const Shot& shot,
                                                  const std::filesystem::path& path, const StillOptions& options) {
  const auto naming = options.replace_nothing ? WholeFile::Naming::New : WholeFile::Naming::Replace;
  check_writable(path, naming);
  TiledRender render(renderer, shot, {.layers = is_exr(path) ? std::vector{Layer::Color} : std::vector<Layer>()});
  while (!render.finished()) {
    if (options.cancel != nullptr && *options.cancel) return std::nullopt;
    render.advance();
    if (options.on_progress) options.on_progress(render.fraction());
  }
  return write_picture(render.take_canvas(), path, naming);
}

}  // namespace isomarch
