#include "app/output/whole_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace isomarch {

void write_whole_file(const std::filesystem::path& path, std::string_view bytes) {
  const std::string temporary = fmt::format("{}.{}.part", path.string(), getpid());
  std::ofstream file(temporary, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file || std::rename(temporary.c_str(), path.c_str()) != 0) {
    const std::string cause = std::strerror(errno);
    unlink(temporary.c_str());
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), cause));
  }
}

std::filesystem::path write_new_file(const std::filesystem::path& wanted, std::string_view bytes) {
  std::filesystem::path path = wanted;
  for (int number = 2; exists(path); ++number) {
    path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
  write_whole_file(path, bytes);
  return path;
}

}  // namespace isomarch
