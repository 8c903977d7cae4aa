#include "app/cli/commands.hpp"
#include "app/cli/values.hpp"
#include "app/device/opencl.hpp"
#include "app/system/environment.hpp"
#include "app/system/interruption.hpp"
#include "app/system/memory.hpp"
#include "scene/document/printable.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

namespace isomarch {
namespace {

constexpr const char* main_examples = R"(Examples:
  isomarch                                   open the built-in scene in the viewer
  isomarch scene.lua                         open a scene, and follow it as you edit
  isomarch render scene.lua -o picture.png   render a still
  isomarch render scene.lua -o film.mp4      render an animation
  isomarch check scenes/*.lua                find mistakes, without a device
  isomarch render --help                     list the options of a command

Exit status: 0 done, 1 failed, 2 wrong usage.)";

constexpr const char* render_examples = R"(Examples:
  isomarch render scene.lua -o poster.png --size 16384x16384
  isomarch render scene.lua -o shot.exr --layers normal,depth --transparent
  isomarch render scene.lua -o quick.png --mode draft --time 1.5 -D girth=0.3
  isomarch render scene.lua -o frame####.png --frames 0..99 --skip-existing
  isomarch render scene.lua -o frame####.png --shard 1/2 --device 1
  isomarch render scene.lua -o loop.gif --size 480x270

Ctrl-C saves the picture so far as NAME.partial.png, and --resume goes on from there.)";

constexpr const char* assemble_examples = R"(Example:
  isomarch render scene.lua --region 0/2 -o top.png
  isomarch render scene.lua --region 1/2 -o bottom.png
  isomarch assemble top.png bottom.png -o whole.png)";

/// An option whose text `parse` turns into the value of `target`.
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const char* placeholder, auto& target, auto parse,
                        std::string_view help) {
  const auto store = [name, &target, parse](const std::string& text) {
    try {
      target = parse(text);
    } catch (const std::runtime_error& error) {
      throw UsageError(fmt::format("{}: {}", name, error.what()));
    }
  };
  return command.add_option_function<std::string>(name, store, std::string(help))->type_name(placeholder);
}

auto in_range(const Form& form) {
  return [form](const std::string& text) { return parse_in_range(text, form); };
}

void add_setting(CLI::App& command, const std::string& name, auto& target) {
  const Key& key = render_key(name);
  add_parsed(command, "--" + name, "N", target, in_range(key.form), key.help);
}

void add_scenes(CLI::App& command, Options& options) {
  command.add_option("SCENE", options.scenes, ".lua or .json files.")->type_name("")->required()->take_all();
}

CLI::Option* add_scene(CLI::App& command, Options& options) {
  const auto store = [&](const std::string& path) { options.scenes = {path}; };
  return command.add_option_function<std::string>("SCENE", store, "A .lua or .json file.")->type_name("");
}

void add_output(CLI::App& command, std::filesystem::path& output, const char* help) {
  const auto as_path = [](const std::string& text) { return text; };
  add_parsed(command, "-o,--output", "FILE", output, as_path, help)->required();
}

void add_script_options(CLI::App& command, Options& options) {
  const auto define = [&](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const size_t equals = pair.find('=');
      if (equals == std::string::npos) throw UsageError("-D: expected name=value, got " + quote(pair));
      options.read.defines[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
  };
  const auto allow = [&](const std::vector<std::string>& folders) {
    for (const std::string& folder : folders) {
      if (std::error_code missing; !std::filesystem::is_directory(folder, missing)) {
        throw UsageError(fmt::format("--allow-read: {} is no folder", quote(folder)));
      }
      options.read.allowed_folders.emplace_back(folder);
    }
  };
  const auto megabytes = [](const std::string& text) {
    return static_cast<size_t>(parse_in_range(text, form::integer(1, 1e9))) << 20;
  };
  ScriptLimits& limits = options.read.limits;
  command.add_flag("-q,--quiet", options.quiet, "Prints errors only.");
  command.option_defaults()->group("Scripts");
  command.add_option_function<std::vector<std::string>>("-D", define, "Sets a script's param.")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  add_parsed(command, "--time", "SECONDS", options.read.time, in_range(form::number()), "The moment to show.");
  add_parsed(command, "--script-time", "SECONDS", limits.seconds, in_range(form::positive(1e6)),
             fmt::format("How long a script may run; by default {}.", limits.seconds));
  add_parsed(command, "--script-memory", "MB", limits.bytes, megabytes,
             fmt::format("How much memory it may take; by default {}.", limits.bytes >> 20));
  command.add_option_function<std::vector<std::string>>("--allow-read", allow, "Lets the scene read from here too.")
      ->type_name("FOLDER")
      ->allow_extra_args(false)
      ->take_all();
}

void add_picture_options(CLI::App& command, Options& options) {
  add_script_options(command, options);
  command.option_defaults()->group("The picture (these override the scene)");
  add_parsed(command, "--size", "WxH", options.size, parse_size, render_key("size").help);
  add_parsed(command, "--mode", "MODE", options.mode, parse_mode,
             fmt::format("One of {}.", fmt::join(mode_names, ", ")));
  add_setting(command, "samples", options.samples);
  add_setting(command, "bounces", options.bounces);
  add_setting(command, "seed", options.seed);
  // Bound to a variable, CLI11 would add the flags up instead of taking the last.
  command.add_flag("--denoise,!--no-denoise")
      ->description(std::string(render_key("denoise").help))
      ->disable_flag_override()
      ->each([&](const std::string& flag) { options.denoise = flag == "true"; });
  command.add_flag("--transparent", options.transparent, "Leaves the background transparent.");
  command.option_defaults()->group("The device");
  command.add_option("--device", options.device, "An index, gpu, cpu or part of a name.")->type_name("WHICH");
  command.add_flag("--no-prune", options.no_prune, "Evaluates the whole scene at every step, as a reference.");
}

void add_job_options(CLI::App& command, RenderOptions& rendering) {
  command.option_defaults()->group("Films, parts and layers");
  add_parsed(command, "--frames", "A..B", rendering.frames, parse_frames, "From 0, with both ends; by default all.");
  add_parsed(command, "--shard", "I/N", rendering.shard, parse_share, "Only the frames with n mod N = I.");
  command.add_option("--keep-frames", rendering.keep_frames, "Keeps a video's frames under these names.")
      ->type_name("f####.png");
  add_parsed(command, "--region", "X,Y,W,H", rendering.region, parse_region,
             "Only this part; or I/N for one of N horizontal bands.");
  add_parsed(command, "--layers", "LIST", rendering.layers, parse_layers,
             "For EXR: albedo, normal, depth, position, id, or all.");
  command.option_defaults()->group("Long renders");
  add_parsed(command, "--time-limit", "SECONDS", rendering.time_limit, in_range(form::positive()),
             "Finishes each picture with the samples that this time allows.");
  command.add_flag("--skip-existing", rendering.skip_existing, "Leaves out the pictures whose files exist.");
  command.add_flag("--resume", rendering.resume, "Goes on from the checkpoint, and refuses one of other work.");
  add_parsed(command, "--checkpoint-every", "SECONDS", rendering.checkpoint_seconds, in_range(form::number(0)),
             fmt::format("By default {}.", rendering.checkpoint_seconds));
  command.add_flag("--fingerprint", rendering.fingerprint_only, "Prints what the work depends on; renders nothing.");
}

/// Makes `view` the default command, but takes no mistyped command for a scene.
void settle_command(CLI::App& app, std::vector<std::string>& arguments) {
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const std::string first = arguments.empty() ? "" : arguments[0];
  if (first == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
    return;
  }
  if (std::ranges::count(names, first) > 0 || (first.starts_with('-') && app.get_option_no_throw(first) != nullptr))
    return;
  if (!first.empty() && first.find_first_of("-./") == std::string::npos && !std::filesystem::exists(first)) {
    throw UsageError(fmt::format("there is no command {}{}", quote(first), suggestion(first, names)));
  }
  arguments.insert(arguments.begin(), "view");
}

void refuse_leftovers(const CLI::App& command) {
  for (const std::string& argument : command.remaining()) {
    if (argument == "--") continue;
    if (!argument.starts_with('-'))
      throw UsageError(fmt::format("{}: {} is one argument too many", command.get_name(), quote(argument)));
    if (command.get_name() == "view" && (argument.starts_with("-o") || argument.starts_with("--output"))) {
      throw UsageError("to write a file, use: isomarch render SCENE -o FILE");
    }
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    throw UsageError(fmt::format("{} has no option {}{}", command.get_name(), quote(argument),
                                 suggestion(argument.substr(0, argument.find('=')), {names.begin(), names.end()})));
  }
}

int run(std::vector<std::string> arguments) {
  CLI::App app("Isomarch renders signed-distance scenes.", "isomarch");
  app.set_version_flag("--version", "isomarch " ISOMARCH_VERSION);
  app.require_subcommand(1)->allow_extras()->option_defaults()->take_last();
  app.get_formatter()->column_width(32);
  Options options;
  options.read.allowed_folders = folders_in_variable("ISOMARCH_ALLOW_READ");

  ViewOptions viewing;
  CLI::App& view = *app.add_subcommand("view", "Opens a scene in the viewer. This is the default command.");
  add_scene(view, options);
  view.add_flag("--no-interop", viewing.no_interop, "Shows frames by read-back, not through a shared texture.");
  view.add_flag("--bench", viewing.bench, "Times orbiting, reloading and sliders, prints the figures and closes.");
  add_picture_options(view, options);

  RenderOptions rendering;
  CLI::App& render =
      *app.add_subcommand("render", "Renders a still, numbered frames or a video.")->footer(render_examples);
  add_scene(render, options);
  add_output(render, rendering.output, ".png, .exr, .mp4, .webm or .gif; #### is the frame; - is standard output.");
  add_picture_options(render, options);
  add_job_options(render, rendering);

  std::filesystem::path output;
  std::vector<std::filesystem::path> parts;
  CLI::App& assemble = *app.add_subcommand("assemble", "Joins regions into one picture.")->footer(assemble_examples);
  assemble.add_option("PART", parts, "Files rendered with --region.")->type_name("")->required()->take_all();
  add_output(assemble, output, ".png or .exr, as the parts are.");

  CLI::App& check = *app.add_subcommand("check", "Validates scenes, without a device.");
  add_scenes(check, options);
  add_script_options(check, options);

  CLI::App& exporting = *app.add_subcommand("export", "Writes the evaluated scene as JSON.");
  add_scene(exporting, options)->required();
  add_output(exporting, output, "A .json file; - is standard output.");
  add_script_options(exporting, options);

  const CLI::App& devices = *app.add_subcommand("devices", "Lists the OpenCL devices.");

  bool json = false;
  CLI::App& bench = *app.add_subcommand("bench", "Times building and tracing.");
  add_scenes(bench, options);
  bench.add_flag("--json", json, "Prints JSON.");
  add_picture_options(bench, options);

  app.footer(main_examples);  // Only now, or every command would inherit it.
  settle_command(app, arguments);
  try {
    std::ranges::reverse(arguments);  // As CLI11 wants them.
    app.parse(arguments);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    for (const CLI::App* command : app.get_subcommands()) refuse_leftovers(*command);
    throw UsageError(fmt::format("{}; see --help", error.what()));
  }
  refuse_leftovers(*app.get_subcommands().front());
  refuse_leftovers(app);
  rendering.has_time = render.count("--time") > 0;

  if (view) return view_command(options, viewing);
  if (render && rendering.fingerprint_only) return fingerprint_command(options, rendering);
  if (render) render_command(options, rendering);
  if (assemble) return assemble_command(parts, output);
  if (check) return check_command(options);
  if (exporting) return export_command(options, output);
  if (devices) return devices_command();
  return bench_command(options, json);
}

}  // namespace
}  // namespace isomarch

int main(int argc, char** argv) {
  isomarch::grow_heaps_in_large_steps();
  isomarch::survive_failed_writes();
  try {
    const int status = isomarch::run({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    return status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "isomarch: %s\n", isomarch::printable(isomarch::explain(error)).c_str());
    return dynamic_cast<const isomarch::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
