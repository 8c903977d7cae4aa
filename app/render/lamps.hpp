#pragma once

#include "app/device/device.hpp"
#include "scene/scene.hpp"

namespace isomarch {

/// A scene's lights, glowing shapes and environment on the device, with the tables by which they are sampled.
class Lamps {
 public:
  explicit Lamps(Device device) : device_(std::move(device)) {}

  void upload(const Scene& scene);
  /// Their part of SCENE_PARAMETERS.
  auto buffers() const {
    return std::tie(lights_.get(), lamps_.get(), tree_.get(), glowing_.get(), image_.get(), image_table_.get());
  }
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
