#include "app/jobs/output_lock.hpp"

#include "app/formats/checksum.hpp"
#include "app/formats/names.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

/// Byte 0 is shared by all who use the file, so that the last can remove it. Frame n is byte n + 1.
constexpr off_t users_byte = 0;

/// These locks belong to the open file, so they die with the process and hold across a network.
bool lock(const Descriptor& file, short type, off_t start, off_t count, int command = F_OFD_SETLK) {
  struct flock range {};
  range.l_type = type;
  range.l_start = start;
  range.l_len = count;
  return TEMP_FAILURE_RETRY(fcntl(file.get(), command, &range)) == 0;
}

int open_for_all_users(const fs::path& path) {
  constexpr int flags = O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  while (true) {
    const int created = open(path.c_str(), flags | O_CREAT | O_EXCL, DEFFILEMODE);
    if (created >= 0) fchmod(created, DEFFILEMODE);  // Whatever the umask: it holds nothing.
    if (created >= 0 || errno != EEXIST) return created;
    const int found = open(path.c_str(), flags);
    if (found >= 0 || errno != ENOENT) return found;
  }
}

}  // namespace

OutputLock::OutputLock(fs::path output, const std::vector<JobFrame>& frames) : output_(std::move(output)) {
  if (output_.empty() || frames.empty() || is_stream(output_)) return;
  const fs::path target = target_of(output_);
  path_ = target.parent_path() / fmt::format(".isomarch-{:08x}.lock", checksum_of(target.filename().string()));
  do {
    file_.reset(open_for_all_users(path_));
    if (file_.get() < 0) return;
    lock(file_, F_RDLCK, users_byte, 1, F_OFD_SETLKW);
  } while (!is_still_linked());

  constexpr size_t most_taken_singly = 256;
  const int first = frames.front().number;
  const int last = frames.back().number;
  if (last - first + 1 == std::ssize(frames)) {
    take(first, last);
  } else {
    for (size_t i = 0; i < std::min(frames.size(), most_taken_singly); ++i) take(frames[i].number);
  }
}

OutputLock::~OutputLock() {
  if (file_.get() < 0) return;
  lock(file_, F_UNLCK, 0, 0);
  const bool is_last = lock(file_, F_WRLCK, users_byte, 1) || (errno != EAGAIN && errno != EACCES);
  if (is_last && is_still_linked()) unlink(path_.c_str());
}

bool OutputLock::is_still_linked() const {
  struct stat opened {};
  struct stat named {};
  return fstat(file_.get(), &opened) == 0 && stat(path_.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

void OutputLock::take(int first, int last) const {
  if (!is_numbered(output_)) first = last = 0;
  if (file_.get() < 0 || lock(file_, F_WRLCK, off_t{first} + 1, off_t{last} - first + 1)) return;
  if (errno != EAGAIN && errno != EACCES) return;
  throw std::runtime_error(
      fmt::format("another run is writing {}; wait for it, or choose another output", output_.string()));
}

}  // namespace isomarch
