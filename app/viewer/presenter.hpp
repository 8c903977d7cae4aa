#pragma once

#include "app/render/renderer.hpp"

namespace isomarch {

/// An 8-bit RGBA texture of OpenGL, with rows from the top. Every method needs a current context.
class Texture {
 public:
  explicit Texture(const glm::ivec2& size);

  unsigned id() const { return name_.id; }
  const glm::ivec2& size() const { return size_; }
  Picture read() const;
  void write(const Picture& picture);
  /// The same memory as OpenCL sees it.
  const cl::ImageGL& image(const Device& device);

 private:
  struct Name {
    Name();
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name();

    unsigned id = 0;
  };

  glm::ivec2 size_;
  Name name_;
  cl::ImageGL image_;  // After the name, since it must not outlive its texture.
};

/// Brings a renderer's pictures into textures: on the device where OpenCL and OpenGL can share them, and after any
/// failure of that by read-back. It belongs to one thread, whose OpenGL context must be current.
class Presenter {
 public:
  Presenter(const DeviceInfo& info, bool try_sharing);

  /// For the renderer.
  const Device& device() const { return device_; }
  /// Why pictures go by read-back; empty while textures are shared.
  const std::string& obstacle() const { return obstacle_; }

  /// The picture so far, which is `size` large, ready for any context that shares with this one. The texture is
  /// written again once nobody holds it, so finish drawing with it before letting go.
  std::shared_ptr<const Texture> present(Renderer& renderer, const glm::ivec2& size);

 private:
  Device open(const DeviceInfo& info);
  std::shared_ptr<Texture> free_texture(const glm::ivec2& size);
  void write_shared(Texture& texture, const cl::Buffer& pixels, Programs& programs);

  std::string obstacle_;
  Device device_;
  cl::Kernel kernel_;
  std::vector<std::shared_ptr<Texture>> textures_;
};

}  // namespace isomarch
