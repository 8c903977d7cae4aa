#pragma once

// Programs, and an X server for their windows.

#include "app/render/picture.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace isomarch {

/// A program that is killed at the end of its scope, or of the tests.
class Child {
 public:
  /// `arguments[0]` is looked for on PATH. It runs in `folder`, if one is given.
  explicit Child(std::vector<std::string> arguments, const std::filesystem::path& folder = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Both of its streams so far.
  std::string output() const;
  /// Its exit status, or -1 after a signal.
  int wait();

 private:
  int pid_ = 0;
  int output_ = -1;
};

/// The program under test: $ISOMARCH_PROGRAM, or the one that was built with the tests.
std::string program();

/// Points DISPLAY at an Xvfb of the tests' own, or at $ISOMARCH_TEST_DISPLAY, where a GPU can draw the windows.
void use_test_display();

/// Returns what it printed, and nothing if it failed.
std::optional<std::string> xdotool(std::vector<std::string> arguments);

/// What the screen shows from its top left corner, where windows open without a window manager.
Picture screen(const glm::ivec2& size);

}  // namespace isomarch
