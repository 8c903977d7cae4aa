#pragma once

#include "app/render/picture.hpp"
#include "app/system/child_process.hpp"
#include "app/system/whole_file.hpp"

namespace isomarch {

/// Browsers slow down a GIF of more frames a second, so the rest are dropped.
constexpr double fastest_gif = 50;

/// Whether the name ends in .mp4, .webm or .gif.
bool is_video(const std::filesystem::path& path);

struct VideoFormat {
  glm::ivec2 size;
  double fps;
  bool transparent;
};

/// Pipes frames to ffmpeg. The file appears only when it is finished. It needs `survive_failed_writes`.
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& path, const VideoFormat& format);

  void add(Picture frame);
  int frames() const { return frames_; }
  void finish();
  /// Under a new name in the same folder instead, which it returns.
  std::filesystem::path finish_as_new(const std::filesystem::path& filename);

 private:
  void wait_for_encoder();

  std::filesystem::path path_;
  glm::ivec2 size_;
  bool is_mp4_;
  WholeFile file_;
  ChildProcess encoder_;
  int frames_ = 0;
};

}  // namespace isomarch
