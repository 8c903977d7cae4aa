#pragma once

// One file for each command. They return the exit status, or throw.

#include "app/cli/options.hpp"

namespace isomarch {

struct ViewOptions {
  bool no_interop = false;
  bool bench = false;
};

int view_command(const Options& options, const ViewOptions& viewing);
int render_command(const Options& options, const std::filesystem::path& output);
int check_command(const Options& options);
int devices_command();
int bench_command(const Options& options, bool json);

}  // namespace isomarch
