// Preloaded in front of OpenCL, it stands in for a device that fails: the first FAULT_AFTER calls pass, and the rest
// return FAULT_CODE. With FAULT_IN=memory only allocations count and fail, and otherwise the work on the queue does.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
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

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))
#define ON_QUEUE(function, ...)       \
  const cl_int code = fault("queue"); \
  return code != CL_SUCCESS ? code : REAL(function)(__VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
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
