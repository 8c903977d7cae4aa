#include "app/system/lock_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

/// Byte 0 is shared by all who use the file, so that the last can remove it. Slot n is byte n + 1.
constexpr off_t users_byte = 0;

/// These locks belong to the open file, so they die with the process and hold across a network.
bool lock(const Descriptor& file, short type, off_t start, off_t count, int command = F_OFD_SETLK) {
  struct flock range {};
  range.l_type = type;
  range.l_start = start;
  range.l_len = count;
  return TEMP_FAILURE_RETRY(fcntl(file.get(), command, &range)) == 0;
}

/// Takes the lock for writing, or finds that there can be none.
bool lock_unless_held(const Descriptor& file, off_t start, off_t count) {
  return lock(file, F_WRLCK, start, count) || (errno != EAGAIN && errno != EACCES);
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

LockFile::LockFile(fs::path path) : path_(std::move(path)) {
  do {
    file_.reset(open_for_all_users(path_));
    if (file_.get() < 0) return;
    lock(file_, F_RDLCK, users_byte, 1, F_OFD_SETLKW);
  } while (!is_still_linked());
}

LockFile::~LockFile() {
  if (file_.get() < 0) return;
  lock(file_, F_UNLCK, 0, 0);
  const bool is_last = lock_unless_held(file_, users_byte, 1);
  if (is_last && is_still_linked()) unlink(path_.c_str());
}

bool LockFile::is_still_linked() const {
  struct stat opened {};
  struct stat named {};
  return fstat(file_.get(), &opened) == 0 && stat(path_.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

bool LockFile::take(int first, int last) const {
  return file_.get() < 0 || lock_unless_held(file_, off_t{first} + 1, off_t{last} - first + 1);
}

}  // namespace isomarch
