#include "app/formats/canvas.hpp"

#include "app/device/opencl.hpp"
#include "scene/document/limits.hpp"

#include <fmt/core.h>
#include <half.h>

#include <cstring>

namespace isomarch {

const std::vector<LayerFormat>& layer_formats() {
  static const std::vector<LayerFormat> formats{
      {Layer::Color, "color", {"R", "G", "B", "A"}, true},
      {Layer::Albedo, "albedo", {"albedo.R", "albedo.G", "albedo.B"}, true},
      {Layer::Normal, "normal", {"normal.X", "normal.Y", "normal.Z"}, true},
      {Layer::Depth, "depth", {"Z"}, false},
      {Layer::Position, "position", {"position.X", "position.Y", "position.Z"}, false},
      {Layer::Object, "id", {"id"}, false},
  };
  return formats;
}

Canvas::Canvas(const glm::ivec2& whole_size, const Region& region, std::vector<Layer> layers)
    : whole_size_(whole_size), region_(region), layers_(std::move(layers)) {
  check_picture_size(whole_size);
  if (!lies_within(region, whole_size)) throw std::runtime_error("the region does not lie within the picture");
  size_t offset = 0;
  for (const Layer layer : layers_) {
    const LayerFormat& format = layer_formats()[static_cast<size_t>(layer)];
    for (int component = 0; const char* name : format.channels) {
      channels_.push_back({name, layer, component++, format.half, offset});
      offset += format.half ? sizeof(Imath::half) : sizeof(float);
    }
    pixel_bytes_ = offset = divide_up(offset, alignof(float)) * alignof(float);
  }
}

Picture& Canvas::picture() {
  if (picture_.pixels.empty()) picture_ = Picture(region_.size);
  return picture_;
}

std::span<char> Canvas::bytes() {
  const size_t size = region_.pixels() * pixel_bytes_;
  if (layers_.empty()) return {reinterpret_cast<char*>(picture().pixels.data()), size};
  floats_.resize(size);
  return floats_;
}

char* Canvas::at(const glm::ivec2& pixel) {
  const glm::ivec2 local = pixel - region_.origin;
  return &bytes()[(static_cast<size_t>(local.y) * region_.size.x + local.x) * pixel_bytes_];
}

void Canvas::paste(Picture picture, const glm::ivec2& origin, const Region& part) {
  if (part == region_ && picture.size == region_.size) {
    picture_ = std::move(picture);
    return;
  }
  const glm::ivec2 from = part.origin - origin;
  for (int y = 0; y < part.size.y; ++y) {
    std::memcpy(at(part.origin + glm::ivec2(0, y)), &picture.at(from.x, from.y + y), part.size.x * pixel_bytes_);
  }
}

void Canvas::paste(const FloatImage& image, Layer layer, const glm::ivec2& origin, const Region& part) {
  constexpr float largest_half = HALF_MAX;  // Infinity would spread through a compositor's filters.
  const glm::ivec2 from = part.origin - origin;
  for (int y = 0; y < part.size.y; ++y) {
    const glm::vec4* source = &image.at(from.x, from.y + y);
    char* row = at(part.origin + glm::ivec2(0, y));
    for (const Channel& channel : channels_) {
      if (channel.layer != layer) continue;
      for (int x = 0; x < part.size.x; ++x) {
        const float value = source[x][channel.component];
        char* to = row + x * pixel_bytes_ + channel.offset;
        if (channel.half) {
          new (to) Imath::half(std::min(value, largest_half));
        } else {
          new (to) float(value);
        }
      }
    }
  }
}

void Canvas::paste(Canvas& part) {
  for (int y = 0; y < part.region_.size.y; ++y) {
    const glm::ivec2 start = part.region_.origin + glm::ivec2(0, y);
    std::memcpy(at(start), part.at(start), part.region_.size.x * pixel_bytes_);
  }
}

void check_picture_size(const glm::ivec2& size) {
  if (std::max(size.x, size.y) <= limits::picture_side && Region{{0, 0}, size}.pixels() <= limits::picture_pixels)
    return;
  throw std::runtime_error(fmt::format("a picture of {}×{} is past the limit of {} pixels a side and {} million in all",
                                       size.x, size.y, limits::picture_side, limits::picture_pixels / 1'000'000));
}

bool lies_within(const Region& region, const glm::ivec2& size) {
  return std::min(region.origin.x, region.origin.y) >= 0 && std::min(region.size.x, region.size.y) > 0 &&
         all(lessThanEqual(Vec2(region.origin) + Vec2(region.size), Vec2(size)));
}

Region grid_cell(const Region& region, const glm::ivec2& cells, const glm::ivec2& index) {
  const auto corner = [&](const glm::ivec2& of) { return region.origin + region.size * of / cells; };
  return {corner(index), corner(index + 1) - corner(index)};
}

}  // namespace isomarch
