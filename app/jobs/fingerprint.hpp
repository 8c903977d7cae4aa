#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace isomarch {

/// Everything that decides a picture's pixels, under the names that users know. Checkpoints, frames and regions
/// carry it, so that work is never mixed with other work.
struct Fingerprint {
  /// From a file's name, as the scene's resolver gives it, to a checksum.
  using Files = std::map<std::string, std::string>;

  /// "version", "scene", "-D NAME", and options such as "--mode".
  std::map<std::string, std::string> fields;
  /// What the scene read when the job started, which settles the size and framing of all frames.
  Files files;
  /// What it read besides for this frame. That is known only once the frame is rendered.
  Files frame_files;

  std::string to_text() const;
  /// Nothing if the text is damaged.
  static std::optional<Fingerprint> from_text(const std::string& text);
};

/// Of a picture's file. Nothing if it has none, as those of version 0.1.0 have not, or is no picture.
std::optional<Fingerprint> read_fingerprint(const std::filesystem::path& path);

/// How other work differs from `ours`, to follow its name: "was made with other settings: --mode is …". Empty if it
/// does not. A file that only one of them read is no difference, since something else must have led to that.
std::string difference(const Fingerprint& theirs, const Fingerprint& ours);

}  // namespace isomarch
