#pragma once

// The compiler's messages, and the errors that users get for them.

#include "scene/function/glsl/sources.hpp"

namespace isomarch::glsl {

/// The name that the compiler has for the lines around the user's text.
constexpr const char* wrapper_file = "wrapper";
/// The compiler repeats these when an `#include` fails. The index of the file follows the first.
constexpr std::string_view unreadable_include = "isomarch_unreadable ";
constexpr std::string_view too_deep_include = "isomarch_too_deep";

/// The first error among the messages, which reads "ERROR: FILE:LINE: 'TOKEN' : CAUSE". The rest mostly follow from it.
struct Fault {
  std::string_view file;
  std::uint32_t line = 0;
  std::string_view token;
  std::string_view cause;
  /// The next line, in which the linker names a function.
  std::string_view detail;

  explicit Fault(std::string_view messages);

  bool says(std::string_view words) const { return cause.find(words) != std::string::npos; }
};

SceneError error_for(const Fault& fault, const Sources& sources, const std::string& entry);
SceneError missing_entry(const Sources& sources, const std::string& entry);

}  // namespace isomarch::glsl
