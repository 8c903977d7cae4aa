// Drives the real program's window with xdotool, and compares the screen with pictures made without one.

#include "app/viewer/navigation.hpp"
#include "tests/cli/program.hpp"
#include "tests/viewer/ball.hpp"
#include "tests/viewer/desktop.hpp"
#include "tests/viewer/support.hpp"

namespace isomarch {
namespace {

class WindowTest : public ScratchTest {
 protected:
  void SetUp() override { use_test_display(); }

  void open(const std::string& script, const std::string& options = "") {
    save("ball.lua", script);
    viewer.emplace(fmt::format("isomarch ball.lua --size {}x{} {}", size.x, size.y, options));
    ASSERT_TRUE(has_title("ball.lua"));
    act("search --onlyvisible --name Isomarch windowmove 0 0 windowfocus mousemove 5 5");
  }

  /// Returns what it has printed.
  std::string close() {
    run("xdotool key ctrl+q");
    const Outcome outcome = viewer->wait();
    EXPECT_THAT(outcome, Succeeds());
    return outcome.err;
  }

  static void act(const std::string& commands) { ASSERT_THAT(run("xdotool " + commands), Succeeds()); }

  /// `pattern` is a regular expression without spaces.
  static bool has_title(const std::string& pattern) {
    return eventually([&] { return run("xdotool search --onlyvisible --name " + pattern).status == 0; });
  }

  static bool shows(const Picture& expected) {
    return eventually([&] { return screen(expected.size).pixels == expected.pixels; });
  }

  /// `move` takes the file's camera to the one expected.
  bool shows(const std::string& script, const std::function<Camera(Camera)>& move = std::identity(),
             const ReadOptions& options = {}) const {
    const ScenePtr scene = scene_from(script, options);
    Shot shot = shot_at(*scene, size);
    shot.camera = move(shot.camera);
    return shows(headless(scene, shot));
  }

  glm::ivec2 size{320, 256};
  std::optional<Process> viewer;
};

TEST_F(WindowTest, FollowsTheMouseAndKeysAndItsOwnSize) {
  const std::string script = ball_scene();
  open(script);
  ASSERT_TRUE(shows(script));

  act("mousemove 100 100 mousedown 1 mousemove 164 132 mouseup 1");
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return orbited(camera, {0.25, 0.125}); }));
  act("key Home mousemove 100 100 mousedown 3 mousemove 164 132 mouseup 3");
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return panned(camera, {0.25, 0.125}); }));
  act("key 0 mousemove 224 128 click 4");
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return zoomed(camera, 0.87, {0.25, 0}); }));
  act("key Home key 7 key 5");
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return reprojected(seen_from(camera, {0, 1, 0})); }));

  act("key Home");
  ASSERT_TRUE(shows(script));
  const Picture at_rest = screen(size);
  act("keydown d");
  EXPECT_TRUE(eventually([&] { return screen(size).at(160, 128) == at_rest.at(0, 0); })) << "it flies past the ball";
  act("keyup d key Home");

  act("search --onlyvisible --name Isomarch windowsize 701 333");
  size = {401, 333};
  ASSERT_TRUE(shows(script));
  act("key Tab");
  size = {701, 333};
  ASSERT_TRUE(shows(script));

  EXPECT_EQ(close(), "");
}

TEST_F(WindowTest, ReloadsSavesAndOutlivesBrokenOnes) {
  open(ball_scene());
  ASSERT_TRUE(shows(ball_scene()));
  act("key 3");
  const auto from_side = [](const Camera& camera) { return seen_from(camera, {1, 0, 0}); };
  for (const char* radius : {"0.4", "0.6", "0.8"}) {
    save("ball.lua", ball_scene(radius));
    ASSERT_TRUE(shows(ball_scene(radius), from_side)) << radius;
  }

  const Picture good = screen(size);
  save("ball.lua", ball_scene("-1"));
  ASSERT_TRUE(has_title("ball.lua..error"));
  EXPECT_TRUE(eventually([&] { return screen(size).at(20, 20) != good.at(20, 20); })) << "the error is drawn";
  EXPECT_EQ(screen(size).at(160, 140), good.at(160, 140)) << "over the last good scene";

  save("ball.lua", ball_scene("1.2"));
  EXPECT_TRUE(shows(ball_scene("1.2"), from_side));
  EXPECT_TRUE(has_title("ball.lua.-"));
  EXPECT_THAT(close(), HasSubstr("ball.lua:4"));
}

TEST_F(WindowTest, SavesWhatRenderWouldAndReplacesNothing) {
  open(ball_scene());
  ASSERT_TRUE(shows(ball_scene()));
  save("ball-screenshot.png", "mine");
  save("ball.png", "mine too");
  act("key p key r");
  ASSERT_TRUE(eventually([] { return fs::exists("ball-screenshot-2.png") && fs::exists("ball-2.png"); }));
  EXPECT_THAT(close(), HasSubstr(fs::absolute("ball-screenshot-2.png").string()));

  ASSERT_THAT(run("isomarch render ball.lua --size 320x256 -o render.png"), Succeeds());
  EXPECT_TRUE(load_png("ball-screenshot-2.png").pixels == load_png("render.png").pixels);
  EXPECT_TRUE(load_png("ball-2.png").pixels == load_png("render.png").pixels)
      << "--size also stands in for the file's size";
  EXPECT_EQ(contents("ball-screenshot.png"), "mine");
  EXPECT_EQ(contents("ball.png"), "mine too");
}

TEST_F(WindowTest, ControlsSetParams) {
  const std::string script =
      ball_scene("param('radius', 1, { min = 0.5, max = 1.25 }) * (param('big', true) and 1 or 0.5)");
  open(script, "-D radius=0.75");
  ASSERT_TRUE(shows(script, std::identity(), {.defines = {{"radius", "0.75"}}}));
  const Picture before = screen(size);
  act("mousemove 500 90 mousedown 1");
  ASSERT_TRUE(eventually([&] { return screen(size).pixels != before.pixels; }));
  act("mousemove 615 90");
  ASSERT_TRUE(shows(script, std::identity(), {.defines = {{"radius", "1.25"}}}));
  const glm::ivec2 whole(620, size.y);
  const Picture held = screen(whole);
  act("mouseup 1");
  ASSERT_TRUE(eventually([&] { return screen(whole).at(450, 90) != held.at(450, 90); })) << "the slider is let go";
  act("mousemove 434 122 click 1");
  EXPECT_TRUE(shows(script, std::identity(), {.defines = {{"radius", "1.25"}, {"big", "false"}}}));
}

TEST_F(WindowTest, StepsAndPlaysThroughTime) {
  const std::string script = ball_scene("math.min(0.5 + 6 * time, 1.5)");
  open(script);
  act("key Tab");
  size.x += 300;
  ASSERT_TRUE(shows(script));
  act("key Right key Right");
  ASSERT_TRUE(shows(script, std::identity(), {.time = 2.0 / 60}));
  const glm::ivec2 near_rim(310, 128 + 80);
  const auto background = screen(size).at(near_rim.x, near_rim.y);
  act("key space");
  EXPECT_TRUE(eventually([&] { return screen(size).at(near_rim.x, near_rim.y) != background; }));
}

TEST_F(WindowTest, ShowsChequersThroughATransparentBackground) {
  const ScenePtr scene = scene_from(ball_scene("1", "'transparent'"));
  const Picture expected = headless(scene, shot_at(*scene, size));
  open(ball_scene("1", "'transparent'"));
  ASSERT_TRUE(eventually([&] { return screen(size).at(160, 128) == expected.at(160, 128); }));
  const Picture shown = screen(size);
  EXPECT_NE(shown.at(5, 5), shown.at(15, 5));
  EXPECT_EQ(shown.at(5, 5), shown.at(15, 15));
}

TEST_F(WindowTest, ASaveOrClosingStopsARunawayScript) {
  open("while true do end");
  save("ball.lua", ball_scene());
  ASSERT_TRUE(shows(ball_scene()));
  const Picture at_rest = screen(size);
  save("ball.lua", "while true do pcall(function() while true do end end) end");
  ASSERT_TRUE(eventually([&] { return screen(size).pixels != at_rest.pixels; })) << "it says that it is loading";
  EXPECT_THAT(close(), Not(HasSubstr("script"))) << "it was neither left to its time limit nor reported as cancelled";
}

TEST_F(WindowTest, BenchMeasuresAndLeavesTheFilesAlone) {
  const std::string script = ball_scene("require('sizes').radius * param('scale', 1, { min = 0.5, max = 2 })");
  save("sizes.lua", "return { radius = 0.5 }");
  const auto written = last_write_time(save("ball.lua", script));
  const Outcome bench = run("isomarch ball.lua --bench --no-interop --size 320x256");
  ASSERT_THAT(bench, Succeeds());
  EXPECT_THAT(bench.out, testing::ContainsRegex("read-back: --no-interop was given\n"
                                                "orbit +[0-9.]+ frames a second.*\n"
                                                "slider +[0-9.]+ frames a second.*\n"
                                                "save +[0-9.]+ ms"));
  EXPECT_EQ(fs::last_write_time("ball.lua"), written);
  EXPECT_THAT(files(), ElementsAre("ball.lua", "sizes.lua"));
}

TEST_F(WindowTest, WithoutADisplayItWritesANewPng) {
  save("ball.lua", ball_scene());
  save("ball.png", "mine");
  unsetenv("DISPLAY");
  const Outcome outcome = run("isomarch ball.lua");
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_THAT(outcome.err, HasSubstr("no display"));
  EXPECT_THAT(outcome.err, HasSubstr(fs::absolute("ball-2.png").string()));
  EXPECT_EQ(contents("ball.png"), "mine");
  const ScenePtr scene = scene_from(ball_scene());
  EXPECT_TRUE(load_png("ball-2.png").pixels == headless(scene, Shot::of(*scene)).pixels);
}

TEST_F(WindowTest, AMissingFileOpensNoWindow) { EXPECT_THAT(run("isomarch absent.lua"), Fails(1, "absent.lua")); }

}  // namespace
}  // namespace isomarch
