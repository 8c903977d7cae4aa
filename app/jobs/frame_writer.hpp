#pragma once

#include "app/formats/canvas.hpp"
#include "app/formats/video.hpp"

#include <deque>
#include <functional>
#include <future>

namespace isomarch {

/// Encodes and writes frames on all cores while the device draws the next, and passes them on to a video in order.
/// A failure is thrown by a later call. The frames that were handed in are written even then.
class FrameWriter {
 public:
  /// `video` may be null.
  FrameWriter(const Region& frame, VideoWriter* video);

  /// Another thread calls both functions.
  void write(std::function<Canvas()> get_canvas, std::filesystem::path file, std::function<void()> once_written);
  /// Gives the video a frame that an earlier run wrote.
  void reuse(std::filesystem::path file);
  void finish() { wait_until_at_most(0); }

 private:
  void start(std::packaged_task<Picture()> work);
  void wait_until_at_most(size_t unwritten);

  VideoWriter* video_;
  size_t most_unwritten_;
  std::deque<std::shared_future<void>> unwritten_;
};

}  // namespace isomarch
