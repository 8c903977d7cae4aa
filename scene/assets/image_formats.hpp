#pragma once

// The reader of each format, for `read_image`, and what they share.

#include "scene/assets/image.hpp"

namespace isomarch::image_formats {

Image read_exr(const std::filesystem::path& path, const glm::ivec2& largest);
Image read_radiance(const std::filesystem::path& path, const glm::ivec2& largest);
Image read_png(const std::filesystem::path& path, const glm::ivec2& largest);
Image read_jpeg(const std::filesystem::path& path, const glm::ivec2& largest);

inline constexpr const char* damaged = "it is damaged or cut short";

/// Throws unless the size that a header gives is within `largest`.
glm::ivec2 checked_size(int64_t width, int64_t height, const glm::ivec2& largest);

inline size_t area(const glm::ivec2& size) { return static_cast<size_t>(size.x) * static_cast<size_t>(size.y); }

}  // namespace isomarch::image_formats
