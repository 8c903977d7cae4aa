#include "app/system/confined_work.hpp"

#include "app/system/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>
#include <optional>
#include <system_error>

namespace isomarch {
namespace {

using Ending = ConfinedResult::Ending;

/// The number that the pipe has in the child.
constexpr int pipe_number = 3;

size_t mapped_bytes() {
  return std::stoull(Descriptor::for_reading("/proc/self/statm").read_all()) * sysconf(_SC_PAGESIZE);
}

void lower_limit(int resource, rlim_t soft, rlim_t hard) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit = {std::min(limit.rlim_cur, soft), std::min(limit.rlim_max, hard)};
  setrlimit(resource, &limit);
}

/// Its output follows a line with its length, so that no part can pass for the whole.
[[noreturn]] void be_child(int pipe, const Confinement& confinement, const std::function<std::string()>& work) {
  dup2(pipe, pipe_number);
  closefrom(pipe_number + 1);  // Else it would hold our locks, and keep other children's pipes open.
  for (int number = 0; number < pipe_number; ++number) close(number);
  // Drivers install handlers, which would clean up the parent's files.
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGXCPU);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    const size_t bytes = mapped_bytes() + confinement.bytes;
    prctl(PR_SET_DUMPABLE, 0);
    lower_limit(RLIMIT_AS, bytes, bytes);
    lower_limit(RLIMIT_CPU, confinement.seconds, confinement.seconds + 1);
    const std::string output = work();
    const Descriptor out(pipe_number);
    _exit(out.write(std::to_string(output.size()) + '\n') && out.write(output) ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

/// False if the child has stopped using the processor without an answer.
bool await_output(const Descriptor& pipe, pid_t child) {
  constexpr int patience_ms = 2000;
  clockid_t clock{};
  clock_getcpuclockid(child, &clock);
  pollfd watched{pipe.get(), POLLIN, 0};
  for (timespec before{}, now{}; TEMP_FAILURE_RETRY(poll(&watched, 1, patience_ms)) == 0; before = now) {
    clock_gettime(clock, &now);
    if (now.tv_sec == before.tv_sec && now.tv_nsec == before.tv_nsec) return false;
  }
  return true;
}

std::optional<ConfinedResult> attempt(const Confinement& confinement, const std::function<std::string()>& work) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) be_child(writing.get(), confinement, work);
  writing.reset();

  const bool has_answered = await_output(reading, child);
  if (!has_answered) kill(child, SIGKILL);
  const std::string bytes = reading.read_all();
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (!has_answered) return std::nullopt;
  const size_t start = bytes.find('\n') + 1;
  if (bytes.starts_with(std::to_string(bytes.size() - start) + '\n')) return {{Ending::Finished, bytes.substr(start)}};
  return {{WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU ? Ending::OutOfTime : Ending::Crashed}};
}

}  // namespace

// The C library frees its allocator's locks in a child. Another allocator, such as a sanitizer's, may leave one held by
// a thread that the child lacks, and then a new child is the cure.
ConfinedResult run_confined(const Confinement& confinement, const std::function<std::string()>& work) {
  constexpr int most_attempts = 5;
  for (int i = 0; i < most_attempts; ++i) {
    if (std::optional<ConfinedResult> result = attempt(confinement, work)) return std::move(*result);
  }
  return {Ending::OutOfTime};
}

}  // namespace isomarch
