#include "app/cli/commands.hpp"
#include "app/output/whole_file.hpp"
#include "scene/json_writer.hpp"
#include "scene/text_file.hpp"

#include <fmt/core.h>

namespace isomarch {

int export_command(const Options& options, const std::filesystem::path& output) {
  if (!is_stream(output) && extension_of(output) != ".json") {
    throw UsageError(fmt::format("-o: {} must end in .json", quote(output.string())));
  }
  const SceneFile file(options.scene(), options.read);
  protect_inputs(file, output);
  // A stream's paths lead from the working folder.
  const std::filesystem::path place = is_stream(output) ? "scene.json" : output;
  write_whole_file(output, to_json(rebased(*file.first()->source.document, options.scene(), place)));
  return 0;
}

}  // namespace isomarch
