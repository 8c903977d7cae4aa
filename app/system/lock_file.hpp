#pragma once

#include "app/system/descriptor.hpp"

namespace isomarch {

/// An empty file with slots, numbered from 0, each of which one user at a time can hold. The last user removes the
/// file. Where there can be no lock, as on some network drives, every slot seems free.
class LockFile {
 public:
  explicit LockFile(std::filesystem::path path);
  ~LockFile();

  /// Holds these slots until this object, or the process, ends in any way. False if another holds one of them.
  bool take(int first, int last) const;

 private:
  bool is_still_linked() const;

  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace isomarch
