#pragma once

#include "app/device/programs.hpp"
#include "app/render/picture.hpp"
#include "scene/scene.hpp"

#include <map>

namespace isomarch {

/// How far the sampling of a film has come. The first `rows_ahead` rows have had one sample more.
struct Progress {
  int samples = 0;
  int rows_ahead = 0;

  bool operator==(const Progress&) const = default;
};

/// The sums of a picture's samples on the device, and the kernels that turn them into pixels. Those take the
/// buffer of the `device::ShotParameters` as `shot`.
class Film {
 public:
  /// How many pixels away the denoiser looks.
  static constexpr int denoiser_reach = 64;

  /// The most that fit into the device's largest buffer and half of its memory.
  static size_t most_pixels(const DeviceInfo& device, Mode mode);

  explicit Film(Device device) : device_(std::move(device)) {}

  /// Sizes the buffers, leaving their contents undefined. Without `keeps_sums` there are only the 8-bit pixels.
  void prepare(const glm::ivec2& size, const RenderSettings& settings, bool keeps_sums);

  const cl::Buffer& sums() const { return sums_.get(); }
  size_t sum_bytes() const;
  const cl::Buffer& pixels() const { return pixels_.get(); }

  /// Enqueues the averaging and any denoising, and returns the buffer of premultiplied colours.
  const cl::Buffer& resolve(const cl::Buffer& shot, Progress progress, Programs& programs);
  /// Enqueues everything that leads to `pixels`.
  void develop(const cl::Buffer& shot, Progress progress, Programs& programs);
  /// Waits for it.
  double develop_milliseconds() const;
  /// Marks the pixels of a path-traced film that need no more samples.
  void retire_pixels(const cl::Buffer& shot, Programs& programs);

  FloatImage read(const cl::Buffer& buffer, int plane = 0) const;

 private:
  /// Enqueues a kernel of the film for every pixel.
  template <class... Arguments>
  cl::Event run(const char* name, Programs& programs, const Arguments&... arguments);
  bool denoises(Progress progress) const {
    return settings_.mode == Mode::Path && settings_.denoise && progress.samples > 0;
  }
  void denoise(const cl::Buffer& shot, int samples, Programs& programs);
  size_t count() const { return static_cast<size_t>(size_.x) * size_.y; }

  Device device_;
  glm::ivec2 size_{0};
  RenderSettings settings_;
  DeviceBuffer sums_{"the picture"}, pixels_{"the picture"};
  DeviceBuffer linear_, guides_, filtered_;
  std::array<DeviceBuffer, 2> scratch_;
  cl::Event first_event_, last_event_;
  std::map<std::string, cl::Kernel> kernels_;
};

}  // namespace isomarch
