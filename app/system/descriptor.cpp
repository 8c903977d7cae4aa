#include "app/system/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <array>
#include <system_error>

namespace isomarch {

Descriptor Descriptor::for_reading(const std::filesystem::path& path) {
  const int number = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) throw std::system_error(errno, std::generic_category());
  return Descriptor(number);
}

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

bool Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()));
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

std::string Descriptor::read_all() const {
  std::string bytes;
  std::array<char, 4096> block{};
  while (true) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(number_, block.data(), block.size()));
    if (count <= 0) return bytes;
    bytes.append(block.data(), count);
  }
}

}  // namespace isomarch
