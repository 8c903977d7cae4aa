#include "app/jobs/assembly.hpp"

#include "app/formats/picture_file.hpp"
#include "app/jobs/fingerprint.hpp"

#include <fmt/core.h>

#include <optional>

namespace isomarch {
namespace {

/// The first column of row `y` that no region covers. They are sorted by their left edges.
int first_gap(const std::vector<Region>& regions, int y) {
  int x = 0;
  for (const auto& [origin, size] : regions) {
    if (origin.y <= y && y < origin.y + size.y && origin.x <= x) x = std::max(x, origin.x + size.x);
  }
  return x;
}

/// Throws unless all that carry a fingerprint were made alike.
void check_fingerprints(const std::vector<std::filesystem::path>& files) {
  std::optional<Fingerprint> shared;
  std::filesystem::path first;
  for (const std::filesystem::path& file : files) {
    std::optional<Fingerprint> part = read_fingerprint(file);
    if (!part) continue;
    part->fields.erase("--region");
    if (!shared) std::tie(shared, first) = std::pair(part, file);
    if (const std::string why = difference(*part, *shared); !why.empty()) {
      throw std::runtime_error(fmt::format("{} does not belong with {}: it {}", file.string(), first.string(), why));
    }
    shared->frame_files.merge(part->frame_files);
  }
}

}  // namespace

Canvas assemble(const std::vector<std::filesystem::path>& files) {
  std::optional<Canvas> whole;
  std::vector<Region> regions;
  for (const std::filesystem::path& file : files) {
    if (file.stem().string().find(".partial") != std::string::npos) {
      throw std::runtime_error(
          fmt::format("{} is what an interrupted render left, not a finished region", file.string()));
    }
    Canvas part = read_picture(file);
    if (part.is_whole() && files.size() > 1) {
      throw std::runtime_error(fmt::format("{} is a whole picture; render the parts with --region", file.string()));
    }
    if (!whole) whole.emplace(part.whole_size(), Region{{0, 0}, part.whole_size()}, part.layers());
    if (part.whole_size() != whole->whole_size() || part.layers() != whole->layers()) {
      throw std::runtime_error(fmt::format("{} and {} are parts of pictures with different sizes or layers",
                                           files[0].string(), file.string()));
    }
    whole->paste(part);
    regions.push_back(part.region());
  }
  check_fingerprints(files);
  std::ranges::sort(regions, {}, [](const Region& region) { return region.origin.x; });
  for (int y = 0; y < whole->whole_size().y; ++y) {
    const int x = first_gap(regions, y);
    if (x < whole->whole_size().x)
      throw std::runtime_error(fmt::format("a part is missing: none holds pixel {},{}", x, y));
  }
  return std::move(*whole);
}

}  // namespace isomarch
