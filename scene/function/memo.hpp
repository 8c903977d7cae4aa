#pragma once

#include <algorithm>
#include <list>
#include <mutex>

namespace isomarch {

/// Remembers the last few results of some work, which the next frame or the next walk of a scene will ask for again.
/// It is safe on several threads.
template <class Key, class Result>
class Memo {
 public:
  Result get(Key key, const auto& work) {
    std::unique_lock lock(mutex_);
    const auto known = std::ranges::find(recent_, key, &Entry::first);
    if (known != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, known);
      return known->second;
    }
    lock.unlock();
    Result result = work();
    lock.lock();
    recent_.emplace_front(std::move(key), result);
    if (recent_.size() > most_kept) recent_.pop_back();
    return result;
  }

 private:
  using Entry = std::pair<Key, Result>;
  static constexpr size_t most_kept = 64;

  std::mutex mutex_;
  std::list<Entry> recent_;
};

}  // namespace isomarch
