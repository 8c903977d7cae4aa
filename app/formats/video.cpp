#include "app/formats/video.hpp"

#include "scene/document/text.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// H.264 as players know it has even sizes.
glm::ivec2 even(const glm::ivec2& size) { return size + size % 2; }

/// Nor has it alpha. The frame is laid over black, and an odd last row or column is repeated.
Picture for_mp4(const Picture& frame) {
  Picture result(even(frame.size));
  for (int y = 0; y < result.size.y; ++y) {
    for (int x = 0; x < result.size.x; ++x) {
      const glm::ivec4 pixel = frame.at(std::min(x, frame.size.x - 1), std::min(y, frame.size.y - 1));
      result.at(x, y) = glm::ivec4(glm::ivec3(pixel) * pixel.a / 255, 255);
    }
  }
  return result;
}

std::string codec_options(const std::string& extension, const VideoFormat& format) {
  // Left alone, ffmpeg converts by BT.601 and does not say so, and players then assume BT.709. The tags go on
  // the frames, since ffmpeg 7.1 lets those override its options.
  const auto as_yuv = [](const char* layout) {
    return fmt::format(
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format={},"
        "setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1",
        layout);
  };
  if (extension == ".mp4") return as_yuv("yuv420p") + " -c:v libx264 -crf 17 -movflags +faststart -f mp4";
  if (extension == ".webm") {
    return as_yuv(format.transparent ? "yuva420p" : "yuv420p") +
           " -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 3 -f webm";
  }
  // An ordered dither does not crawl from frame to frame.
  return fmt::format(
      "-vf {}split[all][frames];[all]palettegen[palette];[frames][palette]paletteuse=dither=bayer:bayer_scale=4 "
      "-loop 0 -f gif",
      format.fps > fastest_gif ? fmt::format("fps={},", fastest_gif) : "");
}

ChildProcess start_encoder(const Descriptor& file, const std::string& extension, const VideoFormat& format) {
  const glm::ivec2 size = extension == ".mp4" ? even(format.size) : format.size;
  // Without -xerror, ffmpeg reports success when the disk fills up at the end.
  const std::string command = fmt::format(
      "ffmpeg -loglevel error -xerror -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0 {} "
      "-y {}",
      size.x, size.y, format.fps, codec_options(extension, format), ChildProcess::file_argument());
  try {
    return {command, file, ChildProcess::Pipe::ToInput};
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format(
        "cannot run ffmpeg, which writes videos: {}. Install it (sudo apt install ffmpeg), or write PNGs: -o f####.png",
        error.code().message()));
  }
}

}  // namespace

bool is_video(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".mp4" || extension == ".webm" || extension == ".gif";
}

VideoWriter::VideoWriter(const std::filesystem::path& path, const VideoFormat& format)
    : path_(path),
      size_(format.size),
      is_mp4_(extension_of(path) == ".mp4"),
      file_(path),
      encoder_(start_encoder(file_.descriptor(), extension_of(path), format)) {}

void VideoWriter::wait_for_encoder() {
  if (const std::optional<std::string> failure = encoder_.wait()) {
    throw std::runtime_error(fmt::format("cannot write {}: ffmpeg failed with {}", path_.string(), *failure));
  }
}

void VideoWriter::add(Picture frame) {
  if (frame.size != size_) {
    throw std::runtime_error(fmt::format("cannot write {}: it is {}×{}, but a frame that was rendered before is {}×{}",
                                         path_.string(), size_.x, size_.y, frame.size.x, frame.size.y));
  }
  if (is_mp4_) frame = for_mp4(frame);
  if (!encoder_.pipe().write({reinterpret_cast<const char*>(frame.pixels.data()), 4 * frame.pixels.size()})) {
    wait_for_encoder();
    throw std::runtime_error(fmt::format("cannot write {}: ffmpeg stopped early", path_.string()));
  }
  ++frames_;
}

void VideoWriter::finish() {
  wait_for_encoder();
  file_.commit();
}

std::filesystem::path VideoWriter::finish_as_new(const std::filesystem::path& filename) {
  wait_for_encoder();
  return file_.commit_as_new(filename);
}

}  // namespace isomarch
