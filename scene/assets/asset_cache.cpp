#include "scene/assets/asset_cache.hpp"

namespace isomarch {
namespace {

constexpr size_t most_recent_bytes = size_t{64} << 20;
constexpr size_t most_recent_assets = 4096;

}  // namespace

std::shared_ptr<AssetCache::Slot> AssetCache::slot_for(const std::filesystem::path& real_path,
                                                       const std::string& kind) {
  const std::scoped_lock lock(mutex_);
  if (slots_.size() > sweep_at_) {
    std::erase_if(slots_, [](const auto& entry) {
      const std::shared_ptr<Slot>& slot = entry.second;
      if (slot.use_count() > 1) return false;
      const std::scoped_lock loading(slot->loading);
      return slot->asset.expired();
    });
    sweep_at_ = 2 * slots_.size();
  }
  std::shared_ptr<Slot>& slot = slots_[{real_path.string(), kind}];
  if (!slot) slot = std::make_shared<Slot>();
  return slot;
}

void AssetCache::keep_for_a_while(const AssetPtr& asset) {
  const std::scoped_lock lock(mutex_);
  recent_.push_back(asset);
  recent_bytes_ += asset->bytes;
  while (recent_.size() > 1 && (recent_bytes_ > most_recent_bytes || recent_.size() > most_recent_assets)) {
    recent_bytes_ -= recent_.front()->bytes;
    recent_.pop_front();
  }
}

AssetPtr AssetCache::get(const std::filesystem::path& real_path, const std::string& kind,
                         const std::function<Asset()>& load) {
  const std::shared_ptr<Slot> slot = slot_for(real_path, kind);
  const std::scoped_lock lock(slot->loading);
  const FileStamp stamp = FileStamp::of(real_path);
  if (AssetPtr known = slot->asset.lock(); known && stamp.exists()) {
    if (edits_ == Edits::Ignore || (known->stamp == stamp && !slot->doubtful)) return known;
  }
  const bool doubtful = stamp.may_be_newer_than(std::chrono::system_clock::now());
  const auto asset = std::make_shared<Asset>(load());
  asset->stamp = stamp;
  slot->asset = asset;
  slot->doubtful = doubtful;
  keep_for_a_while(asset);
  return asset;
}

}  // namespace isomarch
