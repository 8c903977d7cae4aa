#include "app/viewer/gl_sharing.hpp"

#include <CL/cl_icd.h>
#include <EGL/egl.h>
#include <GL/glx.h>

#include <array>

namespace isomarch {
namespace {

template <class Handle>
cl_context_properties property(Handle handle) {
  return reinterpret_cast<cl_context_properties>(handle);
}

}  // namespace

Device open_sharing_with_gl(const DeviceInfo& info) {
  cl_platform_id platform = nullptr;
  info.handle.getInfo(CL_DEVICE_PLATFORM, &platform);  // The form that returns it has another type in each CLHPP.
  const bool glx = glXGetCurrentContext() != nullptr;
  const std::array<cl_context_properties, 7> properties{
      CL_CONTEXT_PLATFORM,
      property(platform),
      CL_GL_CONTEXT_KHR,
      glx ? property(glXGetCurrentContext()) : property(eglGetCurrentContext()),
      glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR,
      glx ? property(glXGetCurrentDisplay()) : property(eglGetCurrentDisplay()),
      0};

  // Some drivers share without listing cl_khr_gl_sharing, so this asks instead of reading the list.
  // The function comes from the driver's own table, with which cl_khr_icd starts every object: the loader offers it
  // also for drivers that lack it, such as Rusticl, and then calls a null pointer.
  const auto ask = (*reinterpret_cast<const cl_icd_dispatch* const*>(platform))->clGetGLContextInfoKHR;
  cl_device_id drawing = nullptr;
  if (ask == nullptr ||
      ask(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &drawing, nullptr) != 0) {
    throw std::runtime_error("the driver cannot share with this display");
  }
  if (drawing != info.handle()) throw std::runtime_error("another device draws the window");
  return Device(info, properties.data());
}

}  // namespace isomarch
