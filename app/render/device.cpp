#include "app/render/device.hpp"

#include "scene/error.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstring>

namespace isomarch {
namespace {

std::vector<cl::Platform> platforms() {
  std::vector<cl::Platform> found;
  try {
    cl::Platform::get(&found);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) throw;
  }
  return found;
}

bool is_usable(const cl::Device& device) {
  const std::string version = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  return device.getInfo<CL_DEVICE_AVAILABLE>() != 0 && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0 &&
         !version.starts_with("OpenCL C 1.0") && !version.starts_with("OpenCL C 1.1");
}

/// A GPU with memory of its own beats one that shares the host's; after that, size and clock decide.
auto rank(const DeviceInfo& info) {
  const bool discrete = info.gpu && info.handle.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == 0;
  return std::tuple(info.gpu, discrete, info.compute_units * info.handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>());
}

bool matches(const DeviceInfo& info, const std::string& choice) {
  if (choice.find_first_not_of("0123456789") == std::string::npos)
    return choice.empty() || choice == std::to_string(info.index);
  if (strcasecmp(choice.c_str(), "gpu") == 0) return info.gpu;
  if (strcasecmp(choice.c_str(), "cpu") == 0) return !info.gpu;
  return strcasestr((info.name + " " + info.platform).c_str(), choice.c_str()) != nullptr;
}

}  // namespace

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> all;
  for (const cl::Platform& platform : platforms()) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (!is_usable(device)) continue;
      all.push_back({.name = device.getInfo<CL_DEVICE_NAME>(),
                     .platform = platform.getInfo<CL_PLATFORM_NAME>(),
                     .driver = device.getInfo<CL_DRIVER_VERSION>(),
                     .gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
                     .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
                     .memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
                     .handle = device});
    }
  }
  if (all.empty()) {
    throw std::runtime_error(
        "no OpenCL device was found. Install the OpenCL driver of your GPU (nvidia-opencl-icd, intel-opencl-icd or "
        "mesa-opencl-icd) or, to render on the CPU, run: sudo apt install pocl-opencl-icd");
  }
  std::ranges::stable_sort(all, std::greater(), rank);
  for (size_t i = 0; i < all.size(); ++i) all[i].index = static_cast<int>(i);
  return all;
}

DeviceInfo choose_device(std::string_view choice) {
  std::string listing;
  for (const DeviceInfo& info : list_devices()) {
    if (matches(info, std::string(choice))) return info;
    listing += fmt::format("\n  {}: {}", info.index, info.name);
  }
  throw std::runtime_error(fmt::format("no device matches {}. There are:{}", quote(choice), listing));
}

Device::Device(DeviceInfo chosen, const cl_context_properties* properties)
    : info(std::move(chosen)),
      context(info.handle, properties),
      queue(context, info.handle, CL_QUEUE_PROFILING_ENABLE) {}

cl::Event Device::run(const cl::Kernel& kernel, size_t items, size_t group) const {
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, divide_up(items, group) * group, group, nullptr, &event);
  return event;
}

double milliseconds_between(const cl::Event& first, const cl::Event& last) {
  last.wait();
  return 1e-6 * static_cast<double>(last.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                    first.getProfilingInfo<CL_PROFILING_COMMAND_START>());
}

const cl::Buffer& DeviceBuffer::reserve(const Device& device, size_t bytes) {
  constexpr size_t spare = 16 << 20;
  bytes = std::max<size_t>(bytes, 16);  // OpenCL has no empty buffers.
  if (bytes > bytes_ || bytes_ > 4 * bytes + spare) {
    buffer_ = cl::Buffer();  // Frees the old one first.
    bytes_ = 0;
    buffer_ = cl::Buffer(device.context, CL_MEM_READ_WRITE, bytes);
    bytes_ = bytes;
  }
  return buffer_;
}

const cl::Buffer& DeviceBuffer::upload(const Device& device, const void* data, size_t bytes) {
  reserve(device, bytes);
  if (bytes > 0) device.queue.enqueueWriteBuffer(buffer_, CL_TRUE, 0, bytes, data);
  return buffer_;
}

}  // namespace isomarch
