#pragma once

#include "app/output/exposure.hpp"

namespace isomarch {

/// Checksums of everything that decides a picture's pixels.
struct Fingerprint {
  std::uint32_t scene = 0;
  std::uint32_t settings = 0;
};

/// A file from which an exposure goes on. It is meant for the same version on the same kind of machine.
class Checkpoint {
 public:
  /// A checkpoint that is damaged, or of other work.
  struct Unusable : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  Checkpoint(std::filesystem::path path, const Fingerprint& fingerprint)
      : path_(std::move(path)), fingerprint_(fingerprint) {}

  /// "picture.png.checkpoint"
  static std::filesystem::path name_for(std::filesystem::path output) { return output += ".checkpoint"; }

  /// Without an exposure it holds the fingerprint alone, to vouch for files beside it.
  void save(Exposure* exposure = nullptr) const;
  /// False if there is none. Throws `Unusable`, and leaves the exposure blank, if it cannot be continued.
  bool load(Exposure* exposure = nullptr) const;
  void remove() const;

 private:
  std::filesystem::path path_;
  Fingerprint fingerprint_;
};

}  // namespace isomarch
