#include "app/system/file_stamp.hpp"

#include <sys/stat.h>

namespace isomarch {

FileStamp FileStamp::of(const std::filesystem::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size,
          std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec)};
}

bool FileStamp::may_be_newer_than(std::chrono::system_clock::time_point moment) const {
  constexpr std::chrono::milliseconds file_clock_tick(10);
  return changed > (moment - file_clock_tick).time_since_epoch();
}

}  // namespace isomarch
