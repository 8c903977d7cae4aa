#include "app/render/film.hpp"

#include "kernels/frame.h"

namespace isomarch {

size_t Film::sum_bytes() const {
  return count() * sizeof(glm::vec4) * (settings_.mode == Mode::Path ? device::FILM_PLANES : 1);
}

void Film::prepare(const glm::ivec2& size, const RenderSettings& settings, bool keeps_sums) {
  size_ = size;
  settings_ = settings;
  pixels_.reserve(device_, count() * 4);
  if (keeps_sums || sums_.bytes() == 0) sums_.reserve(device_, keeps_sums ? sum_bytes() : 0);
}

cl::Kernel& Film::kernel(const char* name, Programs& programs) {
  cl::Kernel& known = kernels_[name];
  if (known() == nullptr) known = cl::Kernel(programs.get(include("film/develop.cl")), name);
  return known;
}

const cl::Buffer& Film::resolve(const cl::Buffer& frame, Progress progress, Programs& programs) {
  const cl::Buffer& linear = linear_.reserve(device_, count() * sizeof(glm::vec4));
  cl::Kernel& average = kernel("average", programs);
  set_arguments(average, 0, frame, sums(), progress.samples, progress.rows_ahead, linear);
  first_event_ = device_.run(average, count());
  return linear;
}

void Film::develop(const cl::Buffer& frame, Progress progress, Programs& programs) {
  const cl::Buffer& linear = resolve(frame, progress, programs);
  cl::Kernel& display = kernel("display", programs);
  set_arguments(display, 0, frame, linear, pixels());
  last_event_ = device_.run(display, count());
}

double Film::develop_milliseconds() const {
  last_event_.wait();
  return milliseconds_between(first_event_, last_event_);
}

void Film::retire_pixels(const cl::Buffer&, Programs&) {}

FloatImage Film::read(const cl::Buffer& buffer, int plane) const {
  FloatImage image(size_);
  const size_t bytes = count() * sizeof(glm::vec4);
  device_.queue.enqueueReadBuffer(buffer, CL_TRUE, plane * bytes, bytes, image.pixels.data());
  return image;
}

}  // namespace isomarch
