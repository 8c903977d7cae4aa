#include "app/viewer/governor.hpp"
#include "app/viewer/timeline.hpp"

#include <gtest/gtest.h>

namespace isomarch {
namespace {

const Shot wanted{{}, {.size = {1920, 1080}, .mode = Mode::Path}};
const size_t full = wanted.film_region().pixels();

TEST(Governor, AFastDeviceGivesUpNothing) {
  Governor governor;
  governor.record(Mode::Path, full, 0.01);
  EXPECT_EQ(governor.moving_shot(wanted), wanted);
}

TEST(Governor, AMiddlingDeviceTracesPathsAtASmallerSize) {
  Governor governor;
  governor.record(Mode::Path, full, 1.7 * Governor::painting_seconds);
  const RenderSettings settings = governor.moving_shot(wanted).settings;
  EXPECT_EQ(settings.mode, Mode::Path);
  EXPECT_EQ(settings.size, glm::ivec2(1440, 810));
}

TEST(Governor, ASlowDeviceMovesInDraftAtTheSizeThatItCanAfford) {
  Governor governor;
  EXPECT_EQ(governor.moving_shot(wanted).settings.mode, Mode::Draft) << "before anything is known";
  governor.record(Mode::Path, full, 2);
  governor.record(Mode::Draft, full, 3.9 * Governor::painting_seconds);
  const Shot shot = governor.moving_shot(wanted);
  EXPECT_TRUE(shot.settings.mode == Mode::Draft && shot.is_one_shot());
  EXPECT_EQ(shot.settings.size, glm::ivec2(960, 540));

  governor.record(Mode::Draft, full, 1e6);
  EXPECT_EQ(governor.moving_shot(wanted).settings.size, glm::ivec2(60, 34));
  governor.record(Mode::Draft, full, 0.001);
  EXPECT_EQ(governor.moving_shot(wanted).settings.size, wanted.settings.size) << "after a lighter scene";
}

Timeline playing_ten_frames() {
  Timeline timeline;
  timeline.set_animation(Animation{.duration = 1, .fps = 10});
  timeline.toggle_playing();
  return timeline;
}

TEST(Timeline, PlaysWholeFramesInALoop) {
  Timeline timeline = playing_ten_frames();
  for (int i = 0; i < 9; ++i) timeline.advance(0.04);
  EXPECT_DOUBLE_EQ(timeline.time(), 0.3);
  timeline.advance(0.8);
  EXPECT_EQ(timeline.frame(), 1);
  EXPECT_TRUE(timeline.playing());
}

TEST(Timeline, WithoutALoopStopsAtTheLastFrameAndThenStartsOver) {
  Timeline timeline = playing_ten_frames();
  timeline.loops = false;
  timeline.advance(5);
  EXPECT_EQ(timeline.frame(), 9);
  EXPECT_FALSE(timeline.playing());
  timeline.toggle_playing();
  timeline.advance(0.15);
  EXPECT_EQ(timeline.frame(), 1);
}

TEST(Timeline, ScrubbingPausesAndStaysWithinTheAnimation) {
  Timeline timeline = playing_ten_frames();
  timeline.seek(99);
  timeline.advance(0.5);
  EXPECT_DOUBLE_EQ(timeline.time(), 0.9);
}

}  // namespace
}  // namespace isomarch
