#pragma once

// The texts of a shader, with what is no GLSL taken out of them line by line.

#include "scene/function/glsl.hpp"

#include <map>
#include <optional>

namespace isomarch::glsl {

struct SourceFile {
  /// Of its first line.
  Place place;
  /// For the compiler. Each `#include` names the index of a file.
  std::string text{};
  /// Without comments, line for line.
  std::string code{};
  /// Why it cannot be included. That matters only if the preprocessor gets to it.
  std::optional<SceneError> failure{};
  /// The lines of `text` that the file does not have, in rising order, and how many it has.
  std::vector<std::uint32_t> added_lines{};
  std::uint32_t lines = 0;
};

struct Sources {
  /// The first one includes the rest.
  std::vector<SourceFile> files;
  /// What Fragmentarium's annotations give to uniforms.
  std::map<std::string, std::vector<float>> defaults;

  /// The file whose index this is, or null.
  const SourceFile* find(std::string_view name) const;
  /// As a `Locator`.
  Place locate(std::string_view file, std::uint32_t line) const;
};

Sources gather_sources(const ShaderSource& source, Resolver& resolver);

/// The functions that seem to take one `vec3` and to return a float or a vector.
std::vector<std::string_view> likely_entries(const Sources& sources);

/// The first line that has this name before a bracket.
Place first_mention(const Sources& sources, std::string_view function);

bool is_identifier(std::string_view text);

}  // namespace isomarch::glsl
