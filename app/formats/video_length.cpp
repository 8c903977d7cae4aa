#include "app/formats/video_length.hpp"

#include "app/system/whole_file.hpp"
#include "scene/assets/text_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <memory>
#include <optional>

namespace isomarch {
namespace {

/// It reads the packets without decoding them. The shell sees only a descriptor's number and one of three formats.
std::optional<size_t> count_frames(const std::filesystem::path& video, const char* format) {
  Descriptor file;
  file.reset(open(video.c_str(), O_RDONLY));
  const std::string command = fmt::format(
      "ffprobe -v quiet -f {} -count_packets -select_streams v:0 -show_entries stream=nb_read_packets -of csv=p=0 "
      "/dev/fd/{} 2>/dev/null",
      format, file.get());
  const std::unique_ptr<FILE, int (*)(FILE*)> answer(popen(command.c_str(), "re"), pclose);
  size_t count = 0;
  if (!answer || std::fscanf(answer.get(), "%zu", &count) != 1) return std::nullopt;
  return count;
}

}  // namespace

bool is_shorter_than(const std::filesystem::path& video, size_t frames, double fps) {
  constexpr double fastest_gif = 50;
  const std::string extension = extension_of(video);
  if (extension == ".gif" && fps > fastest_gif) {
    frames = static_cast<size_t>(static_cast<double>(frames) * fastest_gif / fps);
  }
  return count_frames(video, extension == ".gif"   ? "gif"
                             : extension == ".mp4" ? "mp4"
                                                   : "webm")
             .value_or(frames) < frames;
}

}  // namespace isomarch
