#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace isomarch {

/// Owns an open file or one end of a pipe. Only this folder has a use for its number.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  /// Throws a std::system_error if it cannot be opened.
  static Descriptor for_reading(const std::filesystem::path& path);

  int get() const { return number_; }
  void reset(int number = -1);
  /// False, with `errno` set, if not all of it could be written.
  bool write(std::string_view bytes) const;
  /// Up to the end, or the first error.
  std::string read_all() const;

 private:
  int number_;
};

}  // namespace isomarch
