#pragma once

#include "app/device/opencl.hpp"

#include <string_view>
#include <vector>

namespace isomarch {

// NOLINTBEGIN(bugprone-exception-escape): CLHPP's moves are noexcept, though they release a handle.
struct DeviceInfo {
  int index = 0;
  std::string name;
  std::string platform;
  std::string driver;
  bool gpu = false;
  bool discrete = false;  // A GPU with memory of its own.
  unsigned compute_units = 0;
  unsigned megahertz = 0;
  size_t memory = 0;
  size_t largest_buffer = 0;  // In bytes, as is `memory`.
  cl::Device handle;

  bool has_doubles() const { return handle.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0; }
};

struct DeviceSurvey {
  /// Every OpenCL 1.2 device that can compile kernels, the best first.
  std::vector<DeviceInfo> usable;
  /// A line for each other device, and for each platform that has none or fails, with the reason.
  std::string rejected;
};

/// Throws, saying what was rejected and what to install, if no device is usable.
DeviceSurvey survey_devices();
inline std::vector<DeviceInfo> list_devices() { return survey_devices().usable; }

/// `choice` is an index, "gpu", "cpu", part of a name, or empty for the best device.
DeviceInfo choose_device(std::string_view choice = {});

/// A device with its context and its one queue. Copies share them.
struct Device {
  DeviceInfo info;
  cl::Context context;
  cl::CommandQueue queue;

  /// `properties` go to the context, to share objects with OpenGL; the list ends with 0.
  explicit Device(DeviceInfo chosen, const cl_context_properties* properties = nullptr);

  /// Enqueues a kernel for `items` work-items, rounded up to whole groups.
  cl::Event run(const cl::Kernel& kernel, size_t items, size_t group = 64) const;
};

// NOLINTEND(bugprone-exception-escape)

/// Waits for `last`, and returns the time from the start of `first` to its end, on the device's own clock.
double milliseconds_between(const cl::Event& first, const cl::Event& last);

/// A buffer that is replaced, losing its contents, when it must grow or has become far too large.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  /// `purpose` is what a user must make smaller if the buffer is too large for the device.
  explicit DeviceBuffer(const char* purpose) : purpose_(purpose) {}

  /// Throws if that is more than the device's `largest_buffer`.
  const cl::Buffer& reserve(const Device& device, size_t bytes);
  const cl::Buffer& upload(const Device& device, const void* data, size_t bytes);

  template <class Item>
  const cl::Buffer& upload(const Device& device, const std::vector<Item>& items) {
    return upload(device, items.data(), items.size() * sizeof(Item));
  }

  const cl::Buffer& get() const { return buffer_; }
  size_t bytes() const { return bytes_; }

 private:
  const char* purpose_ = "the scene";
  cl::Buffer buffer_;
  size_t bytes_ = 0;
};

}  // namespace isomarch
