#include "app/cli/commands.hpp"
#include "app/render/opencl.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <regex>

namespace isomarch {
namespace {

glm::ivec2 parse_size(const std::string& text) {
  std::smatch parts;
  if (!std::regex_match(text, parts, std::regex("([1-9][0-9]{0,8})[xX]([1-9][0-9]{0,8})"))) {
    throw UsageError(fmt::format("--size: expected WIDTHxHEIGHT, such as 1920x1080, got {}", quote(text)));
  }
  const glm::ivec2 size(std::stoi(parts[1]), std::stoi(parts[2]));
  if (std::max(size.x, size.y) > limits::picture_side)
    throw UsageError(fmt::format("--size: the limit is {} pixels a side", limits::picture_side));
  return size;
}

void add_script_options(CLI::App& command, Options& options) {
  const auto define = [&](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const size_t equals = pair.find('=');
      if (equals == std::string::npos) throw UsageError("-D: expected name=value, got " + quote(pair));
      options.read.defines[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
  };
  command.add_option_function<std::vector<std::string>>("-D", define, "Set a script's param")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--time", options.read.time, "The moment to show, in seconds");
  command.add_flag("-q,--quiet", options.quiet, "Print errors only");
}

void add_render_options(CLI::App& command, Options& options) {
  add_script_options(command, options);
  command
      .add_option_function<std::string>(
          "--size", [&](const std::string& text) { options.size = parse_size(text); }, "Of the picture")
      ->type_name("WxH");
  command
      .add_option_function<std::string>(
          "--mode",
          [&](const std::string& name) {
            options.mode = static_cast<Mode>(std::ranges::find(mode_names, name) - mode_names.begin());
          },
          "What a pixel shows")
      ->check(CLI::IsMember(std::vector<std::string>(mode_names.begin(), mode_names.end())));
  command.add_option("--samples", options.samples, "The most for each pixel")->check(CLI::Range(1, 1'000'000));
  command.add_option("--bounces", options.bounces, "How often a path may scatter")->check(CLI::Range(0, 256));
  command.add_option("--seed", options.seed, "Picks another noise pattern");
  command.add_flag_function(
      "--denoise,!--no-denoise", [&](std::int64_t count) { options.denoise = count > 0; },
      "Filter the noise of path mode");
  command.add_flag("--transparent", options.transparent, "Leave the background transparent");
  command.add_option("--device", options.device, "An index, gpu, cpu or part of a name");
  command.add_flag("--no-prune", options.no_prune, "Evaluate the whole scene at every step, as a reference");
}

int run(int argc, char** argv) {
  CLI::App app("Isomarch renders signed-distance scenes.", "isomarch");
  app.set_version_flag("--version", "isomarch " ISOMARCH_VERSION);
  app.require_subcommand(1);
  Options options;

  ViewOptions viewing;
  CLI::App& view = *app.add_subcommand("view", "Open a scene in the viewer (the default command)");
  view.add_option("SCENE", options.scenes, "A .lua or .json file")->expected(0, 1);
  view.add_flag("--no-interop", viewing.no_interop, "Show frames by read-back, not through a shared texture");
  view.add_flag("--bench", viewing.bench, "Time orbiting, reloading and sliders, print the figures and close");
  add_render_options(view, options);

  std::string output;
  CLI::App& render = *app.add_subcommand("render", "Render to a file");
  render.add_option("SCENE", options.scenes, "A .lua or .json file")->expected(0, 1);
  render.add_option("-o,--output", output, "The file to write")->required();
  add_render_options(render, options);

  CLI::App& check = *app.add_subcommand("check", "Validate scenes, without a device");
  check.add_option("SCENE", options.scenes, ".lua or .json files")->required();
  add_script_options(check, options);

  const CLI::App& devices = *app.add_subcommand("devices", "List the OpenCL devices");

  bool json = false;
  CLI::App& bench = *app.add_subcommand("bench", "Time building and tracing");
  bench.add_option("SCENE", options.scenes, ".lua or .json files")->required();
  bench.add_flag("--json", json, "Print JSON");
  add_render_options(bench, options);

  try {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const auto is_first = [&](const CLI::App* command) { return command->get_name() == arguments[0]; };
    const bool names_command =
        argc > 1 && (!app.get_subcommands(is_first).empty() || app.get_option_no_throw(arguments[0]) != nullptr);
    if (!names_command) arguments.insert(arguments.begin(), "view");
    std::ranges::reverse(arguments);  // As CLI11 wants them.
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (view) return view_command(options, viewing);
  if (check) return check_command(options);
  if (devices) return devices_command();
  if (bench) return bench_command(options, json);
  return render_command(options, output);
}

}  // namespace
}  // namespace isomarch

int main(int argc, char** argv) {
  try {
    return isomarch::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "isomarch: %s\n", isomarch::explain(error).c_str());
    return dynamic_cast<const isomarch::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
