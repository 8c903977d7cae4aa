#pragma once

// Reading a scene file into a validated document.

#include "scene/value.hpp"

#include <atomic>
#include <filesystem>
#include <map>
#include <optional>

namespace isomarch {

/// A control that a script declares with `param`.
struct Parameter {
  std::string name;
  Value value;     // A number, a boolean or a colour, as the script received it.
  Value fallback;  // The script's default.
  std::optional<double> least, most, step;
};

struct ScriptLimits {
  double seconds = 10;
  size_t bytes = size_t{2} << 30;
};

struct ReadOptions {
  double time = 0;
  /// `-D name=value`, as typed.
  std::map<std::string, std::string> defines{};
  /// The viewer keeps its sliders' values while the script is edited, so there a stale one is no error.
  bool ignore_stale_defines = false;
  ScriptLimits limits{};
  /// Another thread may set this to stop a script.
  const std::atomic<bool>* cancel = nullptr;
  /// Receives every file that is opened or looked for, also when reading fails, for the viewer to watch.
  std::vector<std::filesystem::path>* files_used = nullptr;
};

struct Source {
  TablePtr document;
  std::vector<Parameter> parameters{};
  /// The script read `time`.
  bool uses_time = false;
};

/// Reads a .json or .lua file, or the built-in scene if `path` is empty. Throws a SceneError.
Source read_source(const std::filesystem::path& path, const ReadOptions& options = {});

/// As if the file `path` held `text`.
Source parse_source(const std::string& text, const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace isomarch
