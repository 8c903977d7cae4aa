// The viewer within the tests' own process, where its state and its textures can be examined.

#include "app/viewer/viewer.hpp"
#include "app/viewer/actions.hpp"
#include "tests/cli/program.hpp"
#include "tests/viewer/ball.hpp"
#include "tests/viewer/desktop.hpp"
#include "tests/viewer/support.hpp"

#include <malloc.h>

namespace isomarch {
namespace {

class ViewerTest : public ScratchTest {
 protected:
  void SetUp() override { use_test_display(); }

  ViewerState& open(const std::string& script, bool try_sharing = true) {
    viewer.emplace(ViewerOptions{.scene = save("ball.lua", script),
                                 .device = {.info = choose_device(), .try_sharing = try_sharing},
                                 .size = {160, 120},
                                 .quiet = true});
    viewer->show();
    settle();
    return viewer->state();
  }

  template <class Condition>
  void step_until(Condition holds) {
    const auto step = [&] {
      if (holds()) return true;
      Window::wake();  // Or else a failing test would sleep for ever.
      viewer->step();
      return false;
    };
    if (!eventually(step, std::chrono::microseconds(200)))
      throw std::runtime_error("it never happened. " + viewer->state().error());
  }

  void settle() {
    step_until([&] { return viewer->is_current() && viewer->state().painting.finished; });
  }

  /// With the panel hidden.
  void resize(const glm::ivec2& size) {
    viewer->state().panel_shown = false;
    viewer->state().window.resize(size);
    step_until([&] { return viewer->is_current() && viewer->state().painting.view_size == size; });
  }

  /// The pictures at several sizes, in turn, each of which must equal the headless one.
  std::vector<Picture> pictures_while_resizing() {
    std::vector<Picture> pictures;
    const ViewerState& state = viewer->state();
    for (const glm::ivec2 size : {glm::ivec2(160, 120), {333, 97}, {1, 1}, {640, 361}, {160, 120}}) {
      resize(size);
      settle();
      pictures.push_back(state.painting.texture->read());
      EXPECT_TRUE(pictures.back().pixels == headless(state.live.scene(), state.shot()).pixels) << size.x;
    }
    return pictures;
  }

  std::optional<Viewer> viewer;
};

TEST_F(ViewerTest, ReadBackGivesTheHeadlessPictureAtEverySize) {
  EXPECT_EQ(open(ball_scene(), false).painting.obstacle, "--no-interop was given");
  pictures_while_resizing();
}

TEST_F(ViewerTest, ASharedTextureEqualsReadBackAtEverySize) {
  const std::string script = ball_scene("1", "'transparent'");
  if (const std::string obstacle = open(script).painting.obstacle; !obstacle.empty()) {
    GTEST_SKIP() << choose_device().name << " shares no texture: " << obstacle;
  }
  const std::vector<Picture> shared = pictures_while_resizing();
  EXPECT_EQ(viewer->state().painting.obstacle, "");
  open(script, false);
  EXPECT_TRUE(std::ranges::equal(shared, pictures_while_resizing(), {}, &Picture::pixels, &Picture::pixels));
}

TEST_F(ViewerTest, EveryDeviceOpensWhetherOrNotItShares) {
  const Window window;
  for (const DeviceInfo& info : list_devices()) {
    const Presenter presenter(info, true);
    EXPECT_EQ(presenter.device().context.getInfo<CL_CONTEXT_DEVICES>().at(0)(), info.handle()) << info.name;
  }
}

TEST_F(ViewerTest, PathRefinesToTheHeadlessPictureAndExposesItAnew) {
  ViewerState& state = open(ball_scene());
  state.live.set_mode(Mode::Path);
  for (const double stops : {0.0, 1.5}) {
    state.live.set_exposure(stops);
    settle();
    EXPECT_EQ(state.painting.mode, Mode::Path);
    EXPECT_TRUE(state.painting.texture->read().pixels == headless(state.live.scene(), state.shot()).pixels) << stops;
  }
}

TEST_F(ViewerTest, ClicksIdentifyFocusAndPivot) {
  ViewerState& state = open(ball_scene("1", "0.5", "aperture = 0.1"));
  state.painter.ask({{80, 60}});
  step_until([&] { return state.selection.has_value(); });
  EXPECT_EQ(state.selection->name, "ball");
  EXPECT_EQ(state.selection->type, "sphere");
  EXPECT_EQ(state.selection->material, "red");
  EXPECT_THAT(state.selection->place, testing::EndsWith("ball.lua:4"));
  EXPECT_NEAR(state.camera().focus, 5, 0.01);
  EXPECT_EQ(state.camera().target, Vec3(0));

  state.painter.ask({.pixel = {80, 60}, .twice = true});
  step_until([&] { return state.camera().target != Vec3(0); });
  EXPECT_NEAR(distance(state.camera().target, Vec3(0, 0, 1)), 0, 0.01);

  state.painter.ask({{2, 2}});
  step_until([&] { return !state.selection; });
}

TEST_F(ViewerTest, ADroppedFileOpensAndRendersAtItsOwnSize) {
  ViewerState& state = open(ball_scene());
  state.open(save("other.lua", ball_scene("0.5")));
  state.open(save("photo.png", "no scene"));
  settle();
  EXPECT_THAT(state.notice.value().text, testing::HasSubstr("photo.png"));
  EXPECT_EQ(state.scene_name(), "other.lua");
  const ScenePtr other = scene_from(ball_scene("0.5"));
  EXPECT_TRUE(state.painting.texture->read().pixels == headless(other, shot_at(*other, {160, 120})).pixels);

  perform(action_for_character('r'), state);
  step_until([&] { return !state.saver.busy(); });
  EXPECT_TRUE(load_png("other.png").pixels == headless(other, Shot::of(*other)).pixels);
}

TEST_F(ViewerTest, NothingGrowsOverAThousandReloadsAndResizes) {
  ViewerState& state = open(ball_scene());
  state.window.set_vsync(false);
  const std::array files{save("a.lua", ball_scene("0.5")), save("b.lua", ball_scene("0.7"))};
  const auto cycle = [&](int count) {
    for (int i = 0; i < count; ++i) {
      state.open(files.at(i % 2));
      resize({40 + i % 50, 30 + i % 7});
    }
    resize({100, 100});
    settle();
  };
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const auto entries = [](const char* path) { return std::distance(fs::directory_iterator(path), {}); };

  cycle(100);
  const double bytes = heap();
  const auto descriptors = entries("/proc/self/fd");
  const auto threads = entries("/proc/self/task");
  cycle(1000);
  // The smallest texture is 4.8 kB, and a scene is larger.
  EXPECT_LT(heap() - bytes, 1000 * 1000);
  EXPECT_LE(entries("/proc/self/fd"), descriptors);
  EXPECT_TRUE(eventually([&] { return entries("/proc/self/task") <= threads; }));
}

}  // namespace
}  // namespace isomarch
