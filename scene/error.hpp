#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch {

/// Where a file defines something.
struct Place {
  std::shared_ptr<const std::string> file;
  int line = 0;  // From 1; 0 where the whole file is meant.
};

/// "file:line", or as much of it as is known.
std::string to_string(const Place& place);

/// A fault in the user's input. `what()` starts with the place.
class SceneError : public std::runtime_error {
 public:
  SceneError(const Place& place, const std::string& cause);
};

/// The end of a message about a misspelt `word`: `; did you mean "radius"?`, or empty without candidates.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates);

/// User's text in quotes, cut short and without control characters, so that it is safe to print.
std::string quote(std::string_view text);

}  // namespace isomarch
