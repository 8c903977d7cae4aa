#pragma once

#include <cstdint>
#include <optional>
#include "app/system/descriptor.hpp"

namespace isomarch {

/// Another program, found in the PATH, that works on one open file and is joined to us by one pipe. No shell starts
/// it, and it never sees the file's name, which it might take for an option or a URL. Ctrl-C does not reach it, so
/// that it can close the file.
class ChildProcess {
 public:
  enum class Pipe {
    ToInput,
    /// What it prints as errors is dropped.
    FromOutput,
  };

  /// The argument by which the program finds the file.
  static std::string file_argument();

  /// Splits `command` at its spaces. Throws a std::system_error if the program cannot be started.
  /// This reads the environment, so no other thread may be opening a device: drivers set variables.
  ChildProcess(const std::string& command, const Descriptor& file, Pipe direction);
  /// Kills it, unless it has been waited for.
  ~ChildProcess();

  const Descriptor& pipe() const { return pipe_; }
  /// Closes the pipe and waits for the end. If that was a failure, says which: "exit status 1" or "signal 9".
  std::optional<std::string> wait();

 private:
  Descriptor pipe_;
  std::intptr_t process_ = 0;
};

}  // namespace isomarch
