#pragma once

#include "app/render/picture.hpp"

#include <array>
#include <span>
#include <string>

namespace isomarch {

/// How a layer is asked for, and how an EXR file holds it.
struct LayerFormat {
  Layer layer;
  std::string_view name;
  std::vector<const char*> channels;
  bool half;  // Else 32-bit floats.
};

/// In the order of `Layer`.
const std::vector<LayerFormat>& layer_formats();

/// Where one number of a float canvas lies within its pixel.
struct Channel {
  const char* name;
  Layer layer;
  int component;
  bool half;
  size_t offset;
};

/// A picture, or a region of one, in the host's memory and in the precision of its file. Blank pixels are all 0.
class Canvas {
 public:
  /// Without `layers` it holds 8-bit pixels. The memory is taken at the first `paste` or `bytes`.
  Canvas(const glm::ivec2& whole_size, const Region& region, std::vector<Layer> layers = {});

  const glm::ivec2& whole_size() const { return whole_size_; }
  const Region& region() const { return region_; }
  bool is_whole() const { return region_.size == whole_size_; }
  const std::vector<Layer>& layers() const { return layers_; }
  const std::vector<Channel>& channels() const { return channels_; }
  size_t pixel_bytes() const { return pixel_bytes_; }

  /// Rows from the top.
  std::span<char> bytes();
  /// Of an 8-bit canvas.
  Picture& picture();

  /// Each takes the pixels of `part` from an image whose corner is at `origin`. Both count from the corner of the
  /// whole picture.
  void paste(Picture picture, const glm::ivec2& origin, const Region& part);
  void paste(const FloatImage& image, Layer layer, const glm::ivec2& origin, const Region& part);
  /// A canvas with the same layers, which lies within this one.
  void paste(Canvas& part);

  /// Of a frame or a region: what it was made from, as text for its file to carry.
  std::string fingerprint;

 private:
  char* at(const glm::ivec2& pixel);

  glm::ivec2 whole_size_;
  Region region_;
  std::vector<Layer> layers_;
  std::vector<Channel> channels_;
  size_t pixel_bytes_ = 4;
  Picture picture_;
  std::vector<char> floats_;
};

/// Throws if a picture of this size is past the limits.
void check_picture_size(const glm::ivec2& size);

/// Whether `region` has pixels, and all of them lie in a picture of this size.
bool lies_within(const Region& region, const glm::ivec2& size);

/// Cell `index` of a grid that divides `region` as evenly as can be.
Region grid_cell(const Region& region, const glm::ivec2& cells, const glm::ivec2& index);

}  // namespace isomarch
