#pragma once

#include "app/device/device.hpp"
#include "scene/scene.hpp"

namespace isomarch {

/// A scene's lights, glowing shapes and environment on the device, with the tables by which they are sampled.
class Lamps {
 public:
  explicit Lamps(Device device) : device_(std::move(device)) {}

  void upload(const Scene& scene);
  /// Sets the six arguments of SCENE_PARAMETERS from `lights` on, which has index `first`.
  void bind(cl::Kernel& kernel, cl_uint first) const;
  size_t bytes() const;

 private:
  void upload_image(const std::shared_ptr<const EnvironmentImage>& image);

  Device device_;
  DeviceBuffer lights_, lamps_, tree_, glowing_, image_, image_table_;
  std::shared_ptr<const EnvironmentImage> uploaded_image_;
  glm::uvec2 image_size_{0}, table_size_{0};
  Vec3 image_mean_{1};
};

}  // namespace isomarch
