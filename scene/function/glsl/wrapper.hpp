#pragma once

#include "scene/function/glsl/faults.hpp"

namespace isomarch::glsl {

/// The lines around a user's text that make it a fragment shader, as `translate` takes it.
class Wrapper {
 public:
  explicit Wrapper(std::string entry);

  std::string around(std::string_view text) const;
  /// Only the compiler can tell which names a text declares itself. False if `fault` is not the wrapper's doing.
  bool adapt_to(const Fault& fault);

 private:
  std::string entry_;
  /// What a text may use without declaring it, by name.
  std::map<std::string, std::string, std::less<>> declarations_;
  /// Those that were taken out on suspicion, and return if they are missed.
  std::map<std::string, std::string, std::less<>> suspended_;
  bool has_suspended_ = false;
};

}  // namespace isomarch::glsl
