// Preloaded in front of OpenCL, it stands in for a driver that fails. FAULT_IN says where:
//
//   memory, queue  The first FAULT_AFTER allocations, or pieces of work, pass, and the rest return FAULT_CODE.
//   platform       There is one more platform, the first, which returns FAULT_CODE when asked for its devices.
//   compiler       No device has one.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

cl_int fault(std::string_view part) {
  static std::atomic<int> calls = 0;
  const bool fails = part == setting("FAULT_IN") && calls++ >= std::stoi(setting("FAULT_AFTER"));
  return fails ? std::stoi(setting("FAULT_CODE")) : CL_SUCCESS;
}

cl_platform_id broken_platform() {
  static int object = 0;
  return reinterpret_cast<cl_platform_id>(&object);
}

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))
#define ON_QUEUE(function, ...)       \
  const cl_int code = fault("queue"); \
  return code != CL_SUCCESS ? code : REAL(function)(__VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (setting("FAULT_IN") != "platform") return REAL(clGetPlatformIDs)(room, platforms, count);
  if (platforms != nullptr) {
    platforms[0] = broken_platform();
    return REAL(clGetPlatformIDs)(room - 1, platforms + 1, nullptr);
  }
  const cl_int code = REAL(clGetPlatformIDs)(0, nullptr, count);
  ++*count;
  return code;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void* value, size_t* size) {
  if (platform != broken_platform()) return REAL(clGetPlatformInfo)(platform, what, room, value, size);
  if (size != nullptr) *size = sizeof "Broken";
  if (value != nullptr) std::memcpy(value, "Broken", sizeof "Broken");
  return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                      cl_uint* count) {
  if (platform == broken_platform()) return std::stoi(setting("FAULT_CODE"));
  return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value, size_t* size) {
  const cl_int code = REAL(clGetDeviceInfo)(device, what, room, value, size);
  if (what == CL_DEVICE_COMPILER_AVAILABLE && setting("FAULT_IN") == "compiler") std::memset(value, 0, room);
  return code;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* error) {
  *error = fault("memory");
  return *error != CL_SUCCESS ? nullptr : REAL(clCreateBuffer)(context, flags, size, host, error);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint count, const cl_event* earlier,
                              cl_event* event) {
  ON_QUEUE(clEnqueueNDRangeKernel, queue, kernel, axes, offset, global, local, count, earlier, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void* host, cl_uint count, const cl_event* earlier, cl_event* event) {
  ON_QUEUE(clEnqueueReadBuffer, queue, buffer, blocks, offset, size, host, count, earlier, event);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) { ON_QUEUE(clWaitForEvents, count, events); }

cl_int clFinish(cl_command_queue queue) { ON_QUEUE(clFinish, queue); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
