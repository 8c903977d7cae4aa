#include "app/device/device.hpp"

#include "app/device/pocl.hpp"
#include "scene/document/error.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

#include <cctype>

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

/// Empty if the device is usable.
std::string flaw_of(const cl::Device& device) {
  if (device.getInfo<CL_DEVICE_AVAILABLE>() == 0) return "its driver says that it is not available";
  if (device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == 0) return "its driver has no compiler";
  // OpenCL 1.0 cannot be asked for the version of its language.
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  const std::string language =
      version.starts_with("OpenCL 1.0") ? "OpenCL C 1.0" : device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  const bool is_old = language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1");
  return is_old ? fmt::format("it has {:.12}, and 1.2 is needed", language) : "";
}

DeviceInfo describe(const cl::Device& device, const std::string& platform) {
  const bool gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  const size_t memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  return {.name = device.getInfo<CL_DEVICE_NAME>(),
          .platform = platform,
          .driver = device.getInfo<CL_DRIVER_VERSION>(),
          .gpu = gpu,
          .discrete = gpu && device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == 0,
          .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .megahertz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(),
          .memory = memory,
          .largest_buffer = std::min<size_t>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), memory),
          .handle = device};
}

/// Runs `examine`, which may give `name` and returns any reason to reject. A driver's failure is one too.
void admit(DeviceSurvey& survey, std::string name, const auto& examine) {
  std::string reason;
  try {
    reason = examine(name);
  } catch (const cl::Error& error) {
    reason = fmt::format("its driver failed ({} returned {})", error.what(), error.err());
  }
  if (!reason.empty()) survey.rejected += fmt::format("Not usable: {}: {}\n", name, reason);
}

void survey_platform(const cl::Platform& platform, DeviceSurvey& survey) {
  admit(survey, "a platform", [&](std::string& title) {
    const std::string platform_name = platform.getInfo<CL_PLATFORM_NAME>();
    title = "the platform " + platform_name;
    if (platform_name == pocl_name) avoid_pocl_faults(platform.getInfo<CL_PLATFORM_VERSION>());
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      admit(survey, "a device of " + platform_name, [&](std::string& name) {
        name = fmt::format("{} ({})", device.getInfo<CL_DEVICE_NAME>(), platform_name);
        std::string flaw = flaw_of(device);
        if (flaw.empty()) survey.usable.push_back(describe(device, platform_name));
        return flaw;
      });
    }
    if (!devices.empty()) return "";
    return platform_name == "rusticl"
               ? "it has no devices; RUSTICL_ENABLE turns them on, such as radeonsi for AMD (not on Debian 12)"
               : "it has no devices";
  });
}

/// A GPU with memory of its own beats one that shares the host's; after that, size and clock decide.
auto rank(const DeviceInfo& info) { return std::tuple(info.gpu, info.discrete, info.compute_units * info.megahertz); }

bool matches(const DeviceInfo& info, const std::string& choice) {
  if (choice.find_first_not_of("0123456789") == std::string::npos)
    return choice.empty() || choice == std::to_string(info.index);
  const std::string word = lower_case(choice);
  if (word == "gpu") return info.gpu;
  if (word == "cpu") return !info.gpu;
  return lower_case(info.name + " " + info.platform).find(word) != std::string::npos;
}

}  // namespace

DeviceSurvey survey_devices() {
  DeviceSurvey survey;
  for (const cl::Platform& platform : platforms()) survey_platform(platform, survey);
  if (survey.usable.empty()) {
    throw std::runtime_error(
        fmt::format("no OpenCL device was found.\n{}Install the OpenCL driver of your GPU, which the manual's "
                    "drivers.md names, or, "
                    "to render on the CPU, run: sudo apt install pocl-opencl-icd",
                    survey.rejected));
  }
  std::ranges::stable_sort(survey.usable, std::greater(), rank);
  for (size_t i = 0; i < survey.usable.size(); ++i) survey.usable[i].index = static_cast<int>(i);
  return survey;
}

DeviceInfo choose_device(std::string_view choice) {
  const DeviceSurvey survey = survey_devices();
  std::string listing;
  for (const DeviceInfo& info : survey.usable) {
    if (matches(info, std::string(choice))) return info;
    listing += fmt::format("  {}: {}\n", info.index, info.name);
  }
  listing += survey.rejected;
  listing.pop_back();
  throw std::runtime_error(fmt::format("no device matches {}. There are:\n{}", quote(choice), listing));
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
  if (bytes > device.info.largest_buffer) {
    constexpr size_t megabyte = 1'000'000;
    throw std::runtime_error(fmt::format(
        "{0} needs a buffer of {1} MB, but {2} allows at most {3} MB. Make {0} smaller, or choose a device with more "
        "memory with --device; `isomarch devices` lists them",
        purpose_, divide_up(bytes, megabyte), device.info.name, device.info.largest_buffer / megabyte));
  }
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
