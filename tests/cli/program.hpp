#pragma once

// Runs the real program: $ISOMARCH, else the one that was built with these tests, else the one on the PATH.

#include "app/render/picture.hpp"
#include "tests/system/scratch.hpp"

#include <sys/resource.h>

#include <functional>
#include <map>

namespace isomarch {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Outcome {
  /// As a shell gives it: 128 and the number for a signal.
  int status = 0;
  std::string out, err;
  size_t peak_bytes = 0;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

MATCHER(Succeeds, "") { return arg.status == 0; }
MATCHER_P2(Fails, status, words, "") { return arg.status == status && arg.err.find(words) != std::string::npos; }

struct Surroundings {
  std::map<std::string, std::string> environment{};
  /// Stands in for a full disk.
  rlim_t largest_file = RLIM_INFINITY;
  /// For standard error, if it is not to be captured.
  int error_descriptor = -1;
  /// Address space, which AddressSanitizer needs too much of for a cap.
  rlim_t most_memory = RLIM_INFINITY;
  rlim_t most_cpu_seconds = RLIM_INFINITY;
};

/// What a `line` means by "isomarch".
const std::string& program_path();

class Process {
 public:
  /// `line` is split at spaces, but for those in double quotes; no shell sees it.
  explicit Process(const std::string& line, const Surroundings& surroundings = {});
  ~Process();

  Outcome wait();
  /// Or until the process has ended.
  void wait_until(const std::function<bool()>& ready) const;
  /// Sends the signal once `ready` holds, and waits.
  Outcome signal_when(const std::function<bool()>& ready, int signal);
  Outcome signal_when_there_is(const fs::path& file, int signal);

 private:
  pid_t id_;
  int out_, err_;
};

inline Outcome run(const std::string& line, const Surroundings& surroundings = {}) {
  return Process(line, surroundings).wait();
}

Picture load_png(const fs::path& path);
Picture crop(const Picture& picture, const Region& region);
/// In any channel of any pixel; 256 if the sizes differ.
int largest_difference(const Picture& a, const Picture& b);

/// The folder starts with these scenes, which use spheres alone so that few kernels are compiled.
///
/// - still.lua: balls under a sun, 96×64, `draft`; the param `radius`.
/// - film.lua: a white ball of radius 0.25 on black, seen straight on at 16 pixels a unit, 96×32. It moves right from
///   x = −2 by 4 a second, for 20 frames in a second; the param `shutter`.
class CommandTest : public ScratchTest {
 protected:
  CommandTest();

  /// The files other than scenes.
  static std::set<std::string> outputs();
};

}  // namespace isomarch
