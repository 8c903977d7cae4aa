#include "scene/assets/resolver.hpp"
#include "tests/system/scratch.hpp"

#include <thread>

namespace isomarch {
namespace {

class Assets : public ScratchTest {
 protected:
  /// Claims to take `bytes` of memory.
  std::shared_ptr<const std::string> load(Resolver& resolver, const std::string& name, size_t bytes = 1) {
    return resolver.load<std::string>(resolver.resolve(name, {}), "test", [&] {
      ++loads;
      return Asset{std::make_shared<std::string>(contents(name)), bytes};
    });
  }

  static constexpr size_t large = size_t{100} << 20;
  std::shared_ptr<AssetCache> cache = std::make_shared<AssetCache>(AssetCache::Edits::Ignore);
  std::atomic<int> loads = 0;
};

TEST_F(Assets, AFileIsLoadedOnceUnderAnyNameOnAnyThread) {
  put("a", "one");
  fs::create_symlink("a", "link");
  std::vector<std::jthread> frames;
  for (const char* name : {"a", "./a", "link", "a"}) {
    frames.emplace_back([&, name] {
      Resolver frame("scene.lua", {}, cache);
      EXPECT_EQ(*load(frame, name), "one");
    });
  }
  frames.clear();
  EXPECT_EQ(loads, 1);
}

TEST_F(Assets, EachFramesOwnFileIsDroppedAndASharedOneIsNot) {
  put("shared", "");
  Resolver first("scene.lua", {}, cache);
  load(first, "shared", large);
  std::vector<std::weak_ptr<const std::string>> own;
  for (const char* name : {"0", "1", "2", "3"}) {
    put(name, "");
    Resolver frame("scene.lua", {}, cache);
    own.push_back(load(frame, name, large));
    load(frame, "shared", large);
  }
  EXPECT_EQ(loads, 5);
  EXPECT_EQ(std::ranges::count_if(own, [](const auto& asset) { return !asset.expired(); }), 1);
}

TEST_F(Assets, AViewerFollowsEditsAndAJobIgnoresThem) {
  Resolver job("scene.lua", {}, cache);
  Resolver viewer("scene.lua");
  for (const char* text : {"one", "two", "six"}) {
    put("a", text);
    EXPECT_EQ(*load(viewer, "a"), text);
    EXPECT_EQ(*load(job, "a"), "one");
  }
}

}  // namespace
}  // namespace isomarch
