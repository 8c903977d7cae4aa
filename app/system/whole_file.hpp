#pragma once

// Files that appear whole or not at all, also after a crash or on a full disk. Every failure throws, and leaves any
// earlier file as it was.

#include "app/system/descriptor.hpp"

#include <filesystem>
#include <string_view>

namespace isomarch {

/// Where symbolic links lead, also to a file that is not there yet. Empty for a stream.
std::filesystem::path target_of(std::filesystem::path path);

/// Whether `path` is "-" for standard output, a device or a pipe. These are written directly, and never replaced.
bool is_stream(const std::filesystem::path& path);

/// A file that gets its name when it is committed, and vanishes otherwise. A file that it replaces passes on its
/// permissions, and a symbolic link is followed.
class WholeFile {
 public:
  enum class Naming {
    Replace,
    /// The first of "name.ext", "name-2.ext", "name-3.ext", … that does not exist.
    New,
  };

  explicit WholeFile(std::filesystem::path path, Naming naming = Naming::Replace);
  ~WholeFile();

  void write(std::string_view bytes);
  void seek(size_t offset);
  /// For a child process to write to.
  const Descriptor& descriptor() const { return file_; }

  /// Returns the name that the file got. If it cannot take its name after all, it is kept under a new one, which the
  /// exception gives.
  std::filesystem::path commit();
  /// Under a new name in the same folder instead.
  std::filesystem::path commit_as_new(const std::filesystem::path& filename);

 private:
  void open_temporary();
  void finish_temporary();
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // With links followed; empty for a stream.
  std::filesystem::path temporary_;
  Naming naming_;
  Descriptor file_;
};

/// Throws what writing `path` would, as far as that is known beforehand.
void check_writable(const std::filesystem::path& path, WholeFile::Naming naming = WholeFile::Naming::Replace);

void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

/// Replaces nothing, as `Naming::New` describes. Returns the name that it used.
std::filesystem::path write_new_file(const std::filesystem::path& wanted, std::string_view bytes);

}  // namespace isomarch
