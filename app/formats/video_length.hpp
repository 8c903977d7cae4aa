#pragma once

#include <filesystem>

namespace isomarch {

/// Whether ffprobe finds a video to be shorter than `frames` at this rate. False if it cannot tell.
bool is_shorter_than(const std::filesystem::path& video, size_t frames, double fps);

}  // namespace isomarch
