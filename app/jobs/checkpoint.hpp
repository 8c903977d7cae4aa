#pragma once

#include "app/jobs/fingerprint.hpp"
#include "app/jobs/tiled_render.hpp"

namespace isomarch {

/// A file from which a render goes on. It is meant for the same version on the same kind of machine.
class Checkpoint {
 public:
  /// `what()` follows the checkpoint's name: "is damaged".
  struct Unusable : std::runtime_error {
    using std::runtime_error::runtime_error;
  };
  struct OfAnotherVersion : Unusable {
    OfAnotherVersion() : Unusable("was written by another version of Isomarch") {}
  };

  explicit Checkpoint(std::filesystem::path path) : path_(std::move(path)) {}

  /// "picture.png.checkpoint"
  static std::filesystem::path name_for(std::filesystem::path output) { return output += ".checkpoint"; }

  /// Without a render it holds the fingerprint alone, to vouch for files beside it.
  void save(const Fingerprint& fingerprint, TiledRender* render = nullptr) const;
  /// Throws `Unusable`.
  Fingerprint fingerprint() const;
  /// For a render of the same fingerprint. Throws `Unusable`, and then leaves it blank.
  void load(TiledRender& render) const;
  void remove() const;

 private:
  std::filesystem::path path_;
};

}  // namespace isomarch
