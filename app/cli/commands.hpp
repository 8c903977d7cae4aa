#pragma once

// One file for each command. They return the exit status, or throw; `render` ends the process itself.

#include "app/cli/options.hpp"
#include "app/cli/render_options.hpp"

namespace isomarch {

struct ViewOptions {
  bool no_interop = false;
  bool bench = false;
};

int view_command(const Options& options, const ViewOptions& viewing);
[[noreturn]] void render_command(const Options& options, const RenderOptions& rendering);
/// `render --fingerprint`
int fingerprint_command(const Options& options, const RenderOptions& rendering);
int assemble_command(const std::vector<std::filesystem::path>& parts, const std::filesystem::path& output);
int export_command(const Options& options, const std::filesystem::path& output);
int check_command(const Options& options);
int devices_command();
int bench_command(const Options& options, bool json);

}  // namespace isomarch
