#include "app/system/whole_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <system_error>
#include <utility>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path temporary_name_beside(const fs::path& target) {
  std::random_device random;
  return folder_of(target) / fmt::format(".isomarch-{:08x}{:08x}.part", random(), random());
}

/// NFS has only hard links for this, and FAT has only the flag.
bool rename_without_replacing(const fs::path& from, const fs::path& to) {
  return renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0 ||
         (errno != EEXIST && link(from.c_str(), to.c_str()) == 0);
}

/// In a folder such as /tmp, anyone may be able to write to a file, yet only owners can rename another over it.
bool is_guarded_by_sticky_folder(const fs::path& path, const struct stat& file) {
  struct stat folder {};
  const uid_t user = geteuid();
  return stat(folder_of(path).c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0 && user != 0 &&
         user != file.st_uid && user != folder.st_uid;
}

}  // namespace

fs::path target_of(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;  // Opening the file reports it.
  if (path == "-" || is_other(status(path, ignored))) return {};
  for (int i = 0; i < most_links && is_symlink(path, ignored); ++i) {
    // /dev/stdout leads through /proc to a file that the shell holds open.
    if (canonical(folder_of(path)).string().starts_with("/proc/")) return {};
    path = folder_of(path) / read_symlink(path);
  }
  return path;
}

bool is_stream(const fs::path& path) { return !path.empty() && target_of(path).empty(); }

WholeFile::WholeFile(fs::path path, Naming naming)
    : path_(std::move(path)), target_(naming == Naming::New ? path_ : target_of(path_)), naming_(naming) {
  if (target_.empty()) {
    file_.reset(path_ == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                             : open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    check(file_.get() >= 0);
    return;
  }
  struct stat earlier {};
  const bool replaces = naming == Naming::Replace && stat(target_.c_str(), &earlier) == 0;
  if (replaces) {
    errno = EISDIR;
    check(!S_ISDIR(earlier.st_mode) && access(target_.c_str(), W_OK) == 0);
    if (is_guarded_by_sticky_folder(target_, earlier)) {
      throw std::runtime_error(fmt::format(
          "cannot write {}: it is another user's, in a sticky folder, so it cannot be replaced", path_.string()));
    }
  } else {
    check(naming == Naming::New || errno == ENOENT);
  }
  open_temporary();
  if (!replaces) return;
  // Only root may give a file away, and some file systems have no permissions. Neither is worth a picture.
  std::ignore = fchown(file_.get(), geteuid() == 0 ? earlier.st_uid : geteuid(), earlier.st_gid);
  fchmod(file_.get(), earlier.st_mode & ACCESSPERMS);
}

WholeFile::~WholeFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

// A file without a name leaves nothing behind after `kill -9`. Network file systems have none.
void WholeFile::open_temporary() {
  file_.reset(open(folder_of(target_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, DEFFILEMODE));
  if (file_.get() >= 0) return;
  temporary_ = temporary_name_beside(target_);
  file_.reset(open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, DEFFILEMODE));
  check(file_.get() >= 0);
}

void WholeFile::finish_temporary() {
  check(fsync(file_.get()) == 0);
  if (!temporary_.empty()) return;
  temporary_ = temporary_name_beside(target_);
  const std::string nameless = fmt::format("/proc/self/fd/{}", file_.get());
  check(linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0);
}

void WholeFile::check(bool succeeded) const {
  if (succeeded) return;
  const int cause = errno;
  const std::string name = path_ == "-" ? "to standard output" : path_.string();
  throw std::runtime_error(fmt::format("cannot write {}: {}", name,
                                       cause == ENOENT && !exists(folder_of(target_))
                                           ? "there is no folder " + folder_of(target_).string()
                                           : std::generic_category().message(cause)));
}

void WholeFile::write(std::string_view bytes) { check(file_.write(bytes)); }

void WholeFile::seek(size_t offset) { check(lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET) >= 0); }

fs::path WholeFile::commit() {
  if (target_.empty()) return path_;
  if (naming_ == Naming::New) return commit_as_new(path_.filename());
  finish_temporary();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("cannot replace {}: {}; the new file is kept as {}", path_.string(), cause,
                                         commit_as_new(target_.filename()).string()));
  }
  temporary_.clear();
  return path_;
}

fs::path WholeFile::commit_as_new(const fs::path& filename) {
  finish_temporary();
  fs::path name = target_.parent_path() / filename;
  for (int number = 2; !rename_without_replacing(temporary_, name); ++number) {
    check(errno == EEXIST);
    name.replace_filename(fmt::format("{}-{}{}", filename.stem().string(), number, filename.extension().string()));
  }
  return name;
}

void check_writable(const fs::path& path, WholeFile::Naming naming) {
  if (!is_stream(path)) {
    WholeFile(path, naming).write("?");  // A full disk still takes an empty file.
  } else if (!is_fifo(path)) {           // Whose reader would take the closing for the end.
    const WholeFile opened(path);
  }
}

void write_whole_file(const fs::path& path, std::string_view bytes) {
  WholeFile file(path);
  file.write(bytes);
  file.commit();
}

fs::path write_new_file(const fs::path& wanted, std::string_view bytes) {
  WholeFile file(wanted, WholeFile::Naming::New);
  file.write(bytes);
  return file.commit();
}

}  // namespace isomarch
