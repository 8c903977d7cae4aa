#include "app/system/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>
#include <iterator>
#include <sstream>
#include <system_error>
#include <vector>

namespace isomarch {
namespace {

/// The number that the file has in the child.
constexpr int file_number = 3;

}  // namespace

std::string ChildProcess::file_argument() { return fmt::format("/dev/fd/{}", file_number); }

ChildProcess::ChildProcess(const std::string& command, const Descriptor& file, Pipe direction) {
  std::istringstream line(command);
  std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  const auto [reading, writing] = ends;
  const bool to_input = direction == Pipe::ToInput;
  const Descriptor far_end(to_input ? reading : writing);
  pipe_.reset(to_input ? writing : reading);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, far_end.get(), to_input ? STDIN_FILENO : STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, file.get(), file_number);
  if (!to_input) posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // Ctrl-C goes to our group.
  pid_t process = 0;
  const int error = posix_spawnp(&process, words.at(0).c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  process_ = process;
}

ChildProcess::~ChildProcess() {
  if (process_ == 0) return;
  kill(static_cast<pid_t>(process_), SIGKILL);
  waitpid(static_cast<pid_t>(process_), nullptr, 0);
}

std::optional<std::string> ChildProcess::wait() {
  pipe_.reset();
  int status = -1;
  if (process_ != 0) TEMP_FAILURE_RETRY(waitpid(static_cast<pid_t>(process_), &status, 0));
  process_ = 0;
  if (status == 0) return std::nullopt;
  return WIFEXITED(status) ? fmt::format("exit status {}", WEXITSTATUS(status))
                           : fmt::format("signal {}", WTERMSIG(status));
}

}  // namespace isomarch
