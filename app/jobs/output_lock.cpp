#include "app/jobs/output_lock.hpp"

#include "app/formats/checksum.hpp"
#include "app/jobs/names.hpp"
#include "app/system/whole_file.hpp"

#include <fmt/core.h>

namespace isomarch {

namespace fs = std::filesystem;

OutputLock::OutputLock(fs::path output, const std::vector<JobFrame>& frames) : output_(std::move(output)) {
  if (output_.empty() || frames.empty() || is_stream(output_)) return;
  const fs::path target = target_of(output_);
  file_.emplace(target.parent_path() / fmt::format(".isomarch-{:08x}.lock", checksum_of(target.filename().string())));

  constexpr size_t most_taken_singly = 256;
  const int first = frames.front().number;
  const int last = frames.back().number;
  if (last - first + 1 == std::ssize(frames)) {
    take(first, last);
  } else {
    for (size_t i = 0; i < std::min(frames.size(), most_taken_singly); ++i) take(frames[i].number);
  }
}

void OutputLock::take(int first, int last) const {
  if (!is_numbered(output_)) first = last = 0;
  if (!file_ || file_->take(first, last)) return;
  throw std::runtime_error(
      fmt::format("another run is writing {}; wait for it, or choose another output", output_.string()));
}

}  // namespace isomarch
