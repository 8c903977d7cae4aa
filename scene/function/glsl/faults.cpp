#include "scene/function/glsl/faults.hpp"

#include "scene/document/limits.hpp"
#include "scene/document/printable.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

#include <charconv>

namespace isomarch::glsl {
namespace {

/// Takes what comes before `separator`, and drops that too.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view start = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(start.size() + separator.size(), text.size()));
  return start;
}

SceneError error_in_wrapper(const Fault& fault, const Sources& sources, const std::string& entry) {
  if (fault.token == entry || fault.token == "isomarch_keep") return missing_entry(sources, entry);
  if (fault.token == "init") return {sources.files[0].place, "providesInit is defined, but there is no void init()"};
  return {sources.locate("0", ~0U), "the text ends too soon: a bracket, a semicolon or an #if is left open"};
}

}  // namespace

Fault::Fault(std::string_view messages) {
  if (messages.find("ERROR: ") != std::string::npos) take_until(messages, "ERROR: ");
  cause = take_until(messages, "\n");
  detail = trimmed(take_until(messages, "\n"));
  if (cause.find(':') != std::string::npos) file = take_until(cause, ":");
  const char* end = std::from_chars(cause.data(), cause.data() + cause.size(), line).ptr;
  if (end != cause.data()) take_until(cause, ": ");
  if (cause.starts_with('\'')) {
    cause.remove_prefix(1);
    token = take_until(cause, "' :");
  }
  cause = trimmed(cause);
}

SceneError missing_entry(const Sources& sources, const std::string& entry) {
  return {sources.files[0].place,
          fmt::format("the shader has no function {} that takes one vec3 and returns a float or a vector{}",
                      quote(entry), suggestion(entry, likely_entries(sources)))};
}

SceneError error_for(const Fault& fault, const Sources& sources, const std::string& entry) {
  const Place place = sources.locate(fault.file, fault.line);
  if (std::string_view name = fault.cause; fault.says(unreadable_include)) {
    take_until(name, unreadable_include);
    const SourceFile* file = sources.find(name);
    return file != nullptr && file->failure ? *file->failure : SceneError(place, "this #include must be on one line");
  }
  if (fault.says(too_deep_include)) {
    return {place, fmt::format("includes are nested deeper than the limit of {}; does a file include itself?",
                               limits::shader_include_nesting)};
  }
  if (const bool recurses = fault.says("Recursion detected"); recurses || fault.says("No function definition")) {
    const std::string_view name = fault.detail.substr(0, fault.detail.find('('));
    return {first_mention(sources, name),
            fmt::format("the function {} {}", quote(name),
                        recurses ? "leads back to itself, and GLSL has no recursion" : "is declared, but has no body")};
  }
  if (fault.file == wrapper_file) return error_in_wrapper(fault, sources, entry);
  if (fault.cause == "memory exhausted") return {place, "brackets or statements are nested too deeply"};
  if (fault.says("unexpected token") && !fault.token.empty() && static_cast<unsigned char>(fault.token[0]) > 127)
    return {place, "outside comments, GLSL has only ASCII characters; this one may look like a space or a dash"};
  constexpr size_t longest_cause = 300;
  const std::string cause = printable_name(start_of(fault.cause, longest_cause));
  return {place, fault.token.empty() ? cause : fmt::format("{}: {}", quote(fault.token), cause)};
}

}  // namespace isomarch::glsl
