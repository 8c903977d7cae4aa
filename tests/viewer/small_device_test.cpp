#include "app/viewer/painter.hpp"
#include "tests/viewer/ball.hpp"
#include "tests/viewer/desktop.hpp"
#include "tests/viewer/support.hpp"

#include <gmock/gmock.h>

namespace isomarch {
namespace {

TEST(Painter, DrawsAViewThatTheDeviceCannotHoldAtALowerResolution) {
  use_test_display();
  const Window window;
  DeviceInfo device = choose_device();
  device.largest_buffer = size_t{640} * 360 * 112;
  Painter painter(window, {device});
  const ScenePtr scene = scene_from(ball_scene());
  Shot shot = shot_at(*scene, {3840, 2160});
  shot.settings.mode = Mode::Path;
  shot.settings.samples = 1;
  painter.show({scene, shot});

  Painter::News news;
  ASSERT_TRUE(eventually([&] {
    news = painter.take();
    return news.error || (news.painting && news.painting->finished);
  }));
  ASSERT_EQ(news.error, std::nullopt);
  const Painting painting = news.painting.value_or(Painting());
  EXPECT_EQ(painting.view_size, shot.settings.size);
  EXPECT_THAT(painting.shortage, testing::HasSubstr("640×360"));
  shot.settings.size = {640, 360};
  EXPECT_TRUE(painting.texture->read().pixels == headless(scene, shot).pixels);
}

}  // namespace
}  // namespace isomarch
