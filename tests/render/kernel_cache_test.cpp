#include "app/device/kernel_cache.hpp"

#include "tests/system/scratch.hpp"

#include <fstream>
#include <future>

namespace isomarch {
namespace {

using KernelCaches = ScratchTest;

const KernelCache::Binary binary{'a', '\n', 0, 255};

TEST_F(KernelCaches, ReturnOnlyWhatWasStoredForTheSameRecipe) {
  const KernelCache cache("cache");
  cache.store("driver 1", binary);
  EXPECT_EQ(cache.load("driver 1"), binary);
  EXPECT_FALSE(cache.load("driver 2"));
}

TEST_F(KernelCaches, PassOverDamagedFilesAndReplaceThem) {
  const KernelCache cache("cache");
  for (const int kept_bytes : {0, 5, 17, 19, 40}) {
    cache.store("recipe", binary);
    ASSERT_EQ(cache.load("recipe"), binary);
    fs::resize_file(fs::directory_iterator("cache")->path(), kept_bytes);
    EXPECT_FALSE(cache.load("recipe")) << kept_bytes;
  }
}

TEST_F(KernelCaches, MayBeUnwritable) {
  std::ofstream("file") << "in the way";
  const KernelCache cache("file/cache");
  cache.store("recipe", binary);
  EXPECT_FALSE(cache.load("recipe"));
}

TEST_F(KernelCaches, MayBeShared) {
  const KernelCache::Binary large(100'000, 7);
  const auto use = [&] {
    const KernelCache cache("cache");
    for (int i = 0; i < 100; ++i) {
      cache.store("recipe", large);
      EXPECT_EQ(cache.load("recipe"), large);
    }
  };
  const std::future<void> other = std::async(std::launch::async, use);
  use();
}

TEST_F(KernelCaches, DoNotGrowWithoutEnd) {
  const KernelCache cache("cache", 3);
  for (int i = 0; i < 10; ++i) cache.store(std::to_string(i), binary);
  EXPECT_EQ(std::distance(fs::directory_iterator("cache"), {}), 3);
}

}  // namespace
}  // namespace isomarch
