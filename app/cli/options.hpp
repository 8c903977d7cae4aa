#pragma once

// What the command line says. Only main.cpp sees the parser, which is slow to compile.

#include "scene/scene.hpp"

namespace isomarch {

/// The options that several commands share.
struct Options {
  std::vector<std::filesystem::path> scenes;
  ReadOptions read;

  std::optional<glm::ivec2> size;
  std::optional<Mode> mode;
  std::optional<int> samples;
  std::optional<int> bounces;
  std::optional<unsigned> seed;
  std::optional<bool> denoise;
  bool transparent = false;

  std::string device;
  bool no_prune = false;
  bool quiet = false;

  /// Empty for the built-in scene.
  std::filesystem::path scene() const { return scenes.empty() ? std::filesystem::path() : scenes[0]; }
  /// The file's settings with these laid over them.
  RenderSettings override(RenderSettings settings) const;
};

/// A mistake on the command line, for exit status 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace isomarch
