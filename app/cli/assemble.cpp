#include "app/cli/commands.hpp"
#include "app/formats/picture_file.hpp"
#include "app/jobs/assembly.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

namespace isomarch {

int assemble_command(const std::vector<std::filesystem::path>& parts, const std::filesystem::path& output) {
  if (!is_exr(output) && extension_of(output) != ".png" && !is_stream(output)) {
    throw UsageError(fmt::format("-o: {} must end in .png or .exr", quote(output.string())));
  }
  for (const std::filesystem::path& part : parts) {
    std::error_code missing;
    if (equivalent(part, output, missing)) {
      throw UsageError(fmt::format("{} is one of the parts; choose another output", output.string()));
    }
    if (is_exr(part) != is_exr(output)) {
      throw UsageError(fmt::format("{} and {} must be both PNG or both EXR", part.string(), output.string()));
    }
  }
  check_writable(output);
  write_picture(assemble(parts), output);
  return 0;
}

}  // namespace isomarch
