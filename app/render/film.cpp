#include "app/render/film.hpp"

#include "kernels/film/film.h"

namespace isomarch {
namespace {

size_t pixel_sum_bytes(Mode mode) { return sizeof(glm::vec4) * (mode == Mode::Path ? device::FILM_PLANES : 1); }

}  // namespace

size_t Film::most_pixels(const DeviceInfo& device, Mode mode) {
  constexpr size_t developed_bytes = sizeof(glm::vec4) + 4;
  constexpr size_t denoiser_bytes = 4 * sizeof(glm::vec4) + 2 * sizeof(float);
  const size_t bytes = pixel_sum_bytes(mode) + developed_bytes + (mode == Mode::Path ? denoiser_bytes : 0);
  return std::min(device.largest_buffer / pixel_sum_bytes(mode), device.memory / 2 / bytes);
}

size_t Film::sum_bytes() const { return count() * pixel_sum_bytes(settings_.mode); }

void Film::prepare(const glm::ivec2& size, const RenderSettings& settings, bool keeps_sums) {
  size_ = size;
  settings_ = settings;
  pixels_.reserve(device_, count() * 4);
  const size_t bytes_before = sums_.bytes();
  if (keeps_sums || bytes_before == 0) sums_.reserve(device_, keeps_sums ? sum_bytes() : 0);
  // Planes that a picture does not need are saved in its checkpoints, and must not carry others' memory there.
  if (sums_.bytes() != bytes_before) device_.queue.enqueueFillBuffer(sums(), cl_uint{0}, 0, sums_.bytes());
}

template <class... Arguments>
cl::Event Film::run(const char* name, Programs& programs, const Arguments&... arguments) {
  cl::Kernel& kernel = kernels_[name];
  if (kernel() == nullptr)
    kernel = cl::Kernel(programs.get({include("film/develop.cl") + include("film/denoise.cl")}), name);
  bind_arguments(kernel, arguments...);
  return device_.run(kernel, count());
}

const cl::Buffer& Film::resolve(const cl::Buffer& shot, Progress progress, Programs& programs) {
  const cl::Buffer& linear = linear_.reserve(device_, count() * sizeof(glm::vec4));
  if (denoises(progress)) {
    denoise(shot, progress.samples, programs);
  } else {
    first_event_ = run("average", programs, shot, sums(), progress.samples, progress.rows_ahead, linear);
  }
  return linear;
}

void Film::denoise(const cl::Buffer& shot, int samples, Programs& programs) {
  constexpr int passes = 5;
  static_assert(2 * ((1 << passes) - 1) + 2 <= denoiser_reach);
  const cl::Buffer& guides = guides_.reserve(device_, 3 * count() * sizeof(glm::vec4));
  // An odd number of passes ends in the second.
  const std::array light{filtered_.reserve(device_, count() * sizeof(glm::vec4)), linear_.get()};
  const std::array variance{scratch_[0].reserve(device_, count() * sizeof(float)),
                            scratch_[1].reserve(device_, count() * sizeof(float))};
  first_event_ = run("prepare_guides", programs, shot, sums(), guides, light[0]);
  run("pool_variance", programs, shot, guides, light[0], samples, variance[0]);
  for (int pass = 0; pass < passes; ++pass) {
    const size_t from = pass % 2;
    run("filter_light", programs, shot, guides, light.at(from), variance.at(from), 1 << pass,
        pass + 1 == passes ? 1 : 0, light.at(1 - from), variance.at(1 - from));
  }
}

void Film::develop(const cl::Buffer& shot, Progress progress, Programs& programs) {
  if (denoises(progress)) {
    last_event_ = run("display", programs, shot, resolve(shot, progress, programs), pixels());
  } else {
    first_event_ = last_event_ =
        run("display_average", programs, shot, sums(), progress.samples, progress.rows_ahead, pixels());
  }
}

double Film::develop_milliseconds() const { return milliseconds_between(first_event_, last_event_); }

void Film::retire_pixels(const cl::Buffer& shot, Programs& programs) {
  const cl::Buffer& finished = scratch_[0].reserve(device_, count() * sizeof(float));
  run("retire_pixels", programs, shot, sums(), finished);
  run("mark_finished", programs, shot, sums(), finished);
}

FloatImage Film::read(const cl::Buffer& buffer, int plane) const {
  FloatImage image(size_);
  const size_t bytes = count() * sizeof(glm::vec4);
  device_.queue.enqueueReadBuffer(buffer, CL_TRUE, plane * bytes, bytes, image.pixels.data());
  return image;
}

}  // namespace isomarch
