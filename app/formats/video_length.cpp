#include "app/formats/video_length.hpp"

#include "app/formats/video.hpp"
#include "app/system/child_process.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

#include <optional>
#include <sstream>

namespace isomarch {
namespace {

/// It reads the packets without decoding them.
std::optional<size_t> count_frames(const std::filesystem::path& video, const char* format) {
  const std::string command = fmt::format(
      "ffprobe -v quiet -f {} -count_packets -select_streams v:0 -show_entries stream=nb_read_packets -of csv=p=0 {}",
      format, ChildProcess::file_argument());
  try {
    const ChildProcess probe(command, Descriptor::for_reading(video), ChildProcess::Pipe::FromOutput);
    size_t count = 0;
    if (!(std::istringstream(probe.pipe().read_all()) >> count)) return std::nullopt;
    return count;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_shorter_than(const std::filesystem::path& video, size_t frames, double fps) {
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
