#include "app/jobs/frame_writer.hpp"

#include "app/formats/picture_file.hpp"
#include "app/system/threads.hpp"

namespace isomarch {
namespace {

/// Bounds the memory of frames that wait. A larger picture is written before the next is begun.
constexpr size_t most_unwritten_pixels = 64'000'000;

}  // namespace

FrameWriter::FrameWriter(const Region& frame, VideoWriter* video)
    : video_(video), most_unwritten_(std::min<size_t>(2 * usable_cores(), most_unwritten_pixels / frame.pixels())) {}

void FrameWriter::write(std::function<Canvas()> get_canvas, std::filesystem::path file,
                        std::function<void()> once_written) {
  start(std::packaged_task<Picture()>(
      [this, get_canvas = std::move(get_canvas), file = std::move(file), once_written = std::move(once_written)] {
        Canvas canvas = get_canvas();
        Picture for_video = video_ != nullptr ? canvas.picture() : Picture();
        write_picture(std::move(canvas), file);
        once_written();
        return for_video;
      }));
}

void FrameWriter::reuse(std::filesystem::path file) {
  if (video_ == nullptr) return;
  start(std::packaged_task<Picture()>([file = std::move(file)] { return std::move(read_picture(file).picture()); }));
}

void FrameWriter::start(std::packaged_task<Picture()> work) {
  // These are parameters, not captures, so that they die with the call and no chain of frames stays alive.
  const auto run = [video = video_](std::packaged_task<Picture()> task,
                                    std::shared_future<void> previous) {  // NOLINT(performance-unnecessary-value-param)
    lower_priority_of_this_thread();  // So that the one which feeds the device never waits for a core.
    task();
    Picture picture = task.get_future().get();
    if (video == nullptr) return;
    if (previous.valid()) previous.get();
    video->add(std::move(picture));
  };
  unwritten_.emplace_back(std::async(std::launch::async, run, std::move(work),
                                     unwritten_.empty() ? std::shared_future<void>() : unwritten_.back()));
  wait_until_at_most(most_unwritten_);
}

void FrameWriter::wait_until_at_most(size_t unwritten) {
  const auto is_done = [](const auto& frame) {
    return frame.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  while (unwritten_.size() > unwritten || (!unwritten_.empty() && is_done(unwritten_.front()))) {
    unwritten_.front().get();
    unwritten_.pop_front();
  }
}

}  // namespace isomarch
