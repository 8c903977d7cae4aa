#include "app/cli/commands.hpp"
#include "app/system/whole_file.hpp"
#include "scene/document/schema.hpp"
#include "scene/document/text.hpp"
#include "scene/write/json_writer.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

void tell_what_loading_needs(const std::vector<std::string>& names, const std::filesystem::path& place) {
  try {
    Resolver resolver(place);
    for (const std::string& name : names)
      resolver.resolve(name, {std::make_shared<std::string>("When you load the exported scene")});
  } catch (const SceneError& refusal) {
    fmt::print(stderr, "{}\n", refusal.what());
  }
}

}  // namespace

int export_command(const Options& options, const std::filesystem::path& output) {
  if (!is_stream(output) && extension_of(output) != ".json") {
    throw UsageError(fmt::format("-o: {} must end in .json", quote(output.string())));
  }
  const SceneFile file(options.scene(), options.read);
  protect_inputs(file, output);
  // A stream's paths lead from the working folder.
  const std::filesystem::path place = is_stream(output) ? "scene.json" : output;
  const Source& source = file.first()->source;
  std::vector<std::string> names;
  const Table document = rebased(*source.document, *source.resolver, place, &names);
  write_whole_file(output, to_json(document));
  if (!options.quiet) tell_what_loading_needs(names, place);
  return 0;
}

}  // namespace isomarch
