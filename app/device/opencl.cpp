#include "app/device/opencl.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace isomarch {

std::string explain(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "the computer is out of memory";
  const auto* failure = dynamic_cast<const cl::Error*>(&error);
  if (failure == nullptr) return error.what();
  const char* cause = "the OpenCL driver failed; try another device with --device";
  switch (failure->err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
    case CL_OUT_OF_HOST_MEMORY:
      cause = "the device is out of memory; close other programs, or try a smaller picture or scene";
      break;
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      cause = "the device was lost or ran out of resources; try again, or use --device cpu";
      break;
    default:
      break;
  }
  return fmt::format("{} ({} returned {})", cause, failure->what(), failure->err());
}

void ArgumentCursor::expect_all(cl_uint given) const {
  if (given == count_) return;
  throw std::logic_error(fmt::format("the kernel {} got {} of its {} arguments",
                                     kernel_.getInfo<CL_KERNEL_FUNCTION_NAME>(), given, count_));
}

}  // namespace isomarch
