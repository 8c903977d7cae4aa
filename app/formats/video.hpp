#pragma once

#include "app/render/picture.hpp"
#include "app/system/whole_file.hpp"

#include <sys/types.h>

namespace isomarch {

/// Whether the name ends in .mp4, .webm or .gif.
bool is_video(const std::filesystem::path& path);

struct VideoFormat {
  glm::ivec2 size;
  double fps;
  bool transparent;
};

/// Pipes frames to ffmpeg. The file appears only when it is finished. SIGPIPE must be ignored.
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& path, const VideoFormat& format);
  ~VideoWriter();

  void add(Picture frame);
  int frames() const { return frames_; }
  void finish();
  /// Under a new name that marks it as unfinished, which it returns.
  std::filesystem::path finish_partial();

 private:
  void start_encoder(std::vector<std::string> arguments);
  void wait_for_encoder();

  std::filesystem::path path_;
  glm::ivec2 size_;
  bool is_mp4_;
  WholeFile file_;
  Descriptor pipe_;
  pid_t encoder_ = 0;
  int frames_ = 0;
};

}  // namespace isomarch
