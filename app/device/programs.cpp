#include "app/device/programs.hpp"

#include "app/device/kernel_cache.hpp"
#include "app/device/pocl.hpp"
#include "app/device/pocl_cache.hpp"
#include "kernels/embedded.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>

namespace isomarch {
namespace {

void flatten(std::string_view text, const std::string& name, std::set<std::string>& seen, std::string& out) {
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string(text)};
  int number = 0;
  out += fmt::format("#line 1 \"{}\"\n", name);
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (!line.starts_with(directive)) {
      out += line + '\n';
      continue;
    }
    const std::string path = line.substr(directive.size(), line.rfind('"') - directive.size());
    if (seen.insert(path).second) flatten(kernel_file(path), path, seen, out);
    out += fmt::format("#line {} \"{}\"\n", number + 1, name);
  }
}

std::string compiler_options(const DeviceInfo& info, const Recipe& recipe) {
  std::string options = "-cl-std=CL1.2 -w -cl-mad-enable -cl-no-signed-zeros -cl-denorms-are-zero";
  if (info.handle.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_nv_compiler_options") != std::string::npos) {
    options += fmt::format(" -cl-nv-maxrregcount={}", recipe.registers);
  }
  return options;
}

cl::Program compile(const Device& device, const std::string& source, const std::string& options) {
  cl::Program program(device.context, source);
  try {
    program.build(options.c_str());
  } catch (const cl::BuildError& error) {
    const auto logs = error.getBuildLog();
    throw std::runtime_error(fmt::format("the driver of {} could not compile the kernels:\n{}", device.info.name,
                                         logs.empty() ? "" : logs[0].second));
  }
  return program;
}

cl::Program load_or_compile(const Device& device, const std::string& source, const std::string& options) {
  const std::string key =
      fmt::format("{}\n{}\n{}\n{}\n{}", device.info.platform, device.info.name, device.info.driver, options, source);
  // PoCL keeps a cache of its own, and asking it for a binary makes it compile every kernel once more.
  if (device.info.platform == pocl_name) {
    cl::Program program;
    with_sound_pocl_cache(key, [&] { program = compile(device, source, options); });
    return program;
  }
  const KernelCache cache;
  if (const auto binary = cache.load(key)) {
    try {
      cl::Program program(device.context, {device.info.handle}, {*binary});
      program.build(options.c_str());
      return program;
    } catch (const cl::Error&) {  // NOLINT(bugprone-empty-catch): a binary that the driver refuses is compiled anew.
    }
  }
  cl::Program program = compile(device, source, options);
  cache.store(key, program.getInfo<CL_PROGRAM_BINARIES>().at(0));
  return program;
}

}  // namespace

cl::Program Programs::get(const Recipe& recipe) {
  constexpr size_t most_kept = 24;
  const auto known = std::ranges::find(recent_, recipe, &decltype(recent_)::value_type::first);
  if (known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
  } else {
    std::set<std::string> seen;
    std::string source;
    flatten(recipe.prelude, "prelude", seen, source);
    recent_.emplace_front(recipe, load_or_compile(device_, source, compiler_options(device_.info, recipe)));
    if (recent_.size() > most_kept) recent_.pop_back();
  }
  return recent_.front().second;
}

std::string include(std::string_view kernel_file) { return fmt::format("#include \"kernels/{}\"\n", kernel_file); }

}  // namespace isomarch
