#pragma once

// Reading a scene file into a validated document.

#include "scene/document/value.hpp"

#include <atomic>
#include <filesystem>
#include <map>
#include <optional>

namespace isomarch {

class AssetCache;
class Resolver;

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
  /// The scene may read from these as it may from its own folder.
  std::vector<std::filesystem::path> allowed_folders{};
  /// Spares loading files again when the scene is evaluated again.
  std::shared_ptr<AssetCache> cache{};
  /// By default each evaluation makes one from the two above. Pass one to learn what a scene that failed looked for.
  std::shared_ptr<Resolver> resolver{};
};

struct Source {
  TablePtr document;
  std::vector<Parameter> parameters{};
  double time = 0;
  /// The script read `time`; in a `Scene`, it may be a shader that did.
  bool uses_time = false;
  /// Finds the files that the document names, and lists all that the scene has read.
  std::shared_ptr<Resolver> resolver{};
};

/// Reads a .json or .lua file, or the built-in scene if `path` is empty. Throws a SceneError.
Source read_source(const std::filesystem::path& path, const ReadOptions& options = {});

/// As if the file `path` held `text`.
Source parse_source(const std::string& text, const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace isomarch
