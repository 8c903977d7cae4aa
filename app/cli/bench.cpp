#include "app/cli/commands.hpp"
#include "app/cli/open_device.hpp"
#include "app/system/clock.hpp"
#include "scene/document/printable.hpp"

#include <fmt/core.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

namespace isomarch {
namespace {

struct Measurement {
  std::string scene;
  RenderSettings settings;
  double build_ms = 0;
  double trace_ms = 0;
  double frame_ms = 0;
  size_t device_bytes = 0;
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double milliseconds_since(Clock::time_point start) { return 1000 * seconds_since(start); }

Measurement measure(Renderer& renderer, const std::filesystem::path& path, const Options& options) {
  const ScenePtr scene = load_scene(path, options.read);
  Shot shot = Shot::of(*scene, options.override(scene->settings));
  shot.settings.samples = 1;
  shot.settings.denoise = options.denoise.value_or(false);
  std::vector<double> build;
  std::vector<double> trace;
  std::vector<double> frame;
  const auto run = [&] {
    const Clock::time_point start = Clock::now();
    renderer.set_scene(scene);
    renderer.begin(shot);
    while (!renderer.finished()) renderer.advance();
    renderer.develop();
    trace.push_back(renderer.trace_milliseconds());
    frame.push_back(milliseconds_since(start));
    build.push_back(renderer.build_milliseconds());
  };
  // The first run compiles; the next raise a GPU's clock. A slow device gets fewer runs.
  run();
  for (const auto start = Clock::now(); milliseconds_since(start) < 100;) run();
  build.clear();
  trace.clear();
  frame.clear();
  for (const auto start = Clock::now(); frame.size() < 3 || (frame.size() < 21 && milliseconds_since(start) < 1000);)
    run();
  return {path.string(), shot.settings, median(build), median(trace), median(frame), renderer.scene_bytes()};
}

std::string to_json(const std::vector<Measurement>& results, const std::string& device) {
  rapidjson::StringBuffer text;
  rapidjson::PrettyWriter writer(text);
  writer.SetMaxDecimalPlaces(4);
  const auto string = [&](const char* key, const std::string& value) {
    writer.Key(key) && writer.String(value.c_str());
  };
  const auto number = [&](const char* key, double value) { writer.Key(key) && writer.Double(value); };
  writer.StartArray();
  for (const Measurement& result : results) {
    writer.StartObject();
    string("scene", result.scene);
    string("device", device);
    writer.Key("size");
    const std::string size = fmt::format("[{}, {}]", result.settings.size.x, result.settings.size.y);
    writer.RawValue(size.c_str(), size.size(), rapidjson::kArrayType);
    string("mode", std::string(mode_names.at(static_cast<size_t>(result.settings.mode))));
    number("build_ms", result.build_ms);
    number("trace_ms", result.trace_ms);
    number("frame_ms", result.frame_ms);
    writer.Key("device_bytes");
    writer.Uint64(result.device_bytes);
    writer.EndObject();
  }
  writer.EndArray();
  return text.GetString();
}

}  // namespace

int bench_command(const Options& options, bool json) {
  const Device device = open_renderer(options).device();
  if (!json) fmt::print("{:>9} {:>9} {:>9} {:>9}  scene\n", "build ms", "trace ms", "frame ms", "MB");
  std::vector<Measurement> results;
  for (const std::filesystem::path& path : options.scenes) {
    // Its own, so that no buffer is left from a larger scene.
    Renderer renderer(device, {.prune = !options.no_prune, .keeps_surveys = false});
    const Measurement& result = results.emplace_back(measure(renderer, path, options));
    if (!json) {
      fmt::print("{:9.3f} {:9.3f} {:9.3f} {:9.1f}  {} ({}, {}×{})\n", result.build_ms, result.trace_ms, result.frame_ms,
                 static_cast<double>(result.device_bytes) / 1e6, printable_name(result.scene),
                 mode_names.at(static_cast<size_t>(result.settings.mode)), result.settings.size.x,
                 result.settings.size.y);
    }
  }
  if (json) fmt::print("{}\n", printable_json(to_json(results, device.info.name)));
  return 0;
}

}  // namespace isomarch
