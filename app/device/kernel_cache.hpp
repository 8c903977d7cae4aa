#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace isomarch {

/// 16 hexadecimal digits, to tell damaged bytes from sound ones.
std::string digest(std::string_view bytes);

/// Compiled kernels on disk. Any number of processes may share the folder, and nothing in it can do worse than cost a
/// compile: a file that is missing, damaged or cannot be written is passed over.
class KernelCache {
 public:
  using Binary = std::vector<unsigned char>;

  /// `isomarch` in the user's cache folder; empty, and so unused, if there is none.
  static std::filesystem::path default_folder();

  explicit KernelCache(std::filesystem::path folder = default_folder(), size_t most_files = 400)
      : folder_(std::move(folder)), most_files_(most_files) {}

  /// `recipe` is everything that the binary depends on.
  std::optional<Binary> load(const std::string& recipe) const;
  /// Also removes the files that were used least recently, down to `most_files`.
  void store(const std::string& recipe, const Binary& binary) const;

 private:
  std::filesystem::path path_of(const std::string& recipe) const;

  std::filesystem::path folder_;
  size_t most_files_;
};

}  // namespace isomarch
