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

/// A fault in the user's input. `what()` starts with the place, and is safe to print.
class SceneError : public std::runtime_error {
 public:
  SceneError(const Place& place, const std::string& cause);

  /// The same error, with `note` at its end.
  SceneError with_note(const std::string& note) const;

 private:
  explicit SceneError(const std::string& message) : std::runtime_error(message) {}
};

/// The end of a message about a misspelt `word`: `; did you mean "radius"?` if a candidate is close to it, or one
/// starts the other. Otherwise it is empty.
std::string guess(std::string_view word, const std::vector<std::string_view>& candidates);

/// The `guess`, or else a list of the candidates, of the nearest if they are many.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates);

/// User's text in quotes, cut short and safe to print on one line.
std::string quote(std::string_view text);

}  // namespace isomarch
