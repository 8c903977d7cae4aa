#include "app/jobs/tiled_render.hpp"

#include <gtest/gtest.h>

namespace isomarch {
namespace {

TEST(StillsOnASmallDevice, HaveTheSamePixelsFromSmallerTilesAndBatches) {
  const ScenePtr scene = make_scene(parse_source(
      "return { objects = { sphere {} }, render = { size = { 320, 200 }, mode = 'path', samples = 2 } }", "ball.lua"));
  const auto render = [&](const DeviceInfo& info, bool in_one_tile) {
    Renderer renderer{Device(info)};
    renderer.set_scene(scene);
    TiledRender tiled(renderer, Shot::of(*scene));
    EXPECT_EQ(tiled.tiles() == glm::ivec2(1), in_one_tile);
    while (!tiled.finished()) tiled.advance();
    return tiled.take_canvas().picture().pixels;
  };
  const DeviceInfo usual = choose_device();
  DeviceInfo small_buffers = usual;
  small_buffers.largest_buffer = 6'000'000;
  DeviceInfo small_memory = usual;
  small_memory.memory = 24'000'000;
  const auto expected = render(usual, true);
  EXPECT_TRUE(render(small_buffers, false) == expected);
  EXPECT_TRUE(render(small_memory, false) == expected);
}

}  // namespace
}  // namespace isomarch
