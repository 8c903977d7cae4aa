#include "app/viewer/presenter.hpp"

#include "app/viewer/gl_sharing.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

namespace isomarch {
namespace {

std::string obstacle_from(const std::exception& error) {
  const auto* refusal = dynamic_cast<const cl::Error*>(&error);
  return refusal != nullptr ? fmt::format("{} returned {}", refusal->what(), refusal->err()) : error.what();
}

}  // namespace

Texture::Name::Name() { glGenTextures(1, &id); }
Texture::Name::~Name() { glDeleteTextures(1, &id); }

Texture::Texture(const glm::ivec2& size) : size_(size) {
  glBindTexture(GL_TEXTURE_2D, id());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  if (glGetError() == GL_NO_ERROR) return;
  throw std::runtime_error(fmt::format("OpenGL has no room for a picture of {}×{}", size.x, size.y));
}

Picture Texture::read() const {
  Picture picture(size_);
  glBindTexture(GL_TEXTURE_2D, id());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  return picture;
}

void Texture::write(const Picture& picture) {
  glBindTexture(GL_TEXTURE_2D, id());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  glFinish();
}

const cl::ImageGL& Texture::image(const Device& device) {
  if (image_() == nullptr) image_ = cl::ImageGL(device.context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, id());
  return image_;
}

Presenter::Presenter(const DeviceInfo& info, bool try_sharing)
    : obstacle_(try_sharing ? "" : "--no-interop was given"), device_(open(info)) {}

Device Presenter::open(const DeviceInfo& info) {
  try {
    if (obstacle_.empty()) return open_sharing_with_gl(info);
  } catch (const std::exception& error) {
    obstacle_ = obstacle_from(error);
  }
  return Device(info);
}

std::shared_ptr<Texture> Presenter::free_texture(const glm::ivec2& size) {
  const auto is_free = [](const std::shared_ptr<Texture>& texture) { return texture.use_count() == 1; };
  std::erase_if(textures_, [&](const auto& texture) { return is_free(texture) && texture->size() != size; });
  const auto found =
      std::ranges::find_if(textures_, [&](const auto& texture) { return is_free(texture) && texture->size() == size; });
  return found != textures_.end() ? *found : textures_.emplace_back(std::make_shared<Texture>(size));
}

void Presenter::write_shared(Texture& texture, const cl::Buffer& pixels, Programs& programs) {
  glFinish();
  const std::vector<cl::Memory> shared{texture.image(device_)};
  if (kernel_() == nullptr) kernel_ = cl::Kernel(programs.get({include("film/present.cl")}), "present");
  bind_arguments(kernel_, pixels, shared[0]);
  device_.queue.enqueueAcquireGLObjects(&shared);
  device_.run(kernel_, static_cast<size_t>(texture.size().x) * texture.size().y);
  device_.queue.enqueueReleaseGLObjects(&shared);
  device_.queue.finish();
}

std::shared_ptr<const Texture> Presenter::present(Renderer& renderer, const glm::ivec2& size) {
  if (obstacle_.empty()) {
    const cl::Buffer& pixels = renderer.develop();
    const std::shared_ptr<Texture> texture = free_texture(size);
    try {
      write_shared(*texture, pixels, renderer.programs());
      return texture;
    } catch (const std::exception& error) {
      obstacle_ = obstacle_from(error);
      std::erase(textures_, texture);  // OpenCL may still hold it.
    }
  }
  const std::shared_ptr<Texture> texture = free_texture(size);
  texture->write(renderer.read_picture());
  return texture;
}

}  // namespace isomarch
