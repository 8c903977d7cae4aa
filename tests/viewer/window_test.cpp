// Drives the real program's window with xdotool, and compares the screen with pictures made without one.

#include "app/output/png.hpp"
#include "app/viewer/navigation.hpp"
#include "scene/text_file.hpp"
#include "tests/viewer/ball.hpp"
#include "tests/viewer/desktop.hpp"
#include "tests/viewer/folder.hpp"

namespace isomarch {
namespace {

using testing::HasSubstr;
using testing::Not;

class WindowTest : public InFolder {
 protected:
  void SetUp() override { use_test_display(); }

  void open(const std::string& script, std::vector<std::string> options = {}) {
    save("ball.lua", script);
    options.insert(options.begin(), {program(), "ball.lua", "--size", fmt::format("{}x{}", size.x, size.y)});
    viewer.emplace(options, folder);
    ASSERT_TRUE(has_title("ball.lua")) << viewer->output();
    act({"search", "--onlyvisible", "--name", "Isomarch", "windowmove", "0", "0", "windowfocus", "mousemove", "5",
         "5"});
  }

  static void act(std::vector<std::string> arguments) { ASSERT_TRUE(xdotool(std::move(arguments))); }

  static bool has_title(const std::string& start) {
    return eventually([&] { return xdotool({"search", "--onlyvisible", "--name", "^" + start}).has_value(); });
  }

  testing::AssertionResult shows(const Picture& expected) const {
    if (eventually([&] { return screen(expected.size).pixels == expected.pixels; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the window shows another picture. It said: " << viewer->output();
  }

  /// `move` takes the file's camera to the one expected.
  testing::AssertionResult shows(const std::string& script, const std::function<Camera(Camera)>& move = std::identity(),
                                 const ReadOptions& options = {}) const {
    const ScenePtr scene = scene_from(script, options);
    Shot shot = shot_at(*scene, size);
    shot.camera = move(shot.camera);
    return shows(headless(scene, shot));
  }

  bool says(const std::string& text) const {
    return eventually([&] { return viewer->output().find(text) != std::string::npos; });
  }

  std::vector<glm::vec<4, std::uint8_t>> pixels_of(const std::string& name) const {
    return read_png(folder / name).picture().pixels;
  }

  glm::ivec2 size{320, 256};
  std::optional<Child> viewer;
};

TEST_F(WindowTest, FollowsTheMouseAndKeysAndItsOwnSize) {
  const std::string script = ball_scene();
  open(script);
  ASSERT_TRUE(shows(script));

  act({"mousemove", "100", "100", "mousedown", "1", "mousemove", "164", "132", "mouseup", "1"});
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return orbited(camera, {0.25, 0.125}); }));
  act({"key", "Home", "mousemove", "100", "100", "mousedown", "3", "mousemove", "164", "132", "mouseup", "3"});
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return panned(camera, {0.25, 0.125}); }));
  act({"key", "0", "mousemove", "224", "128", "click", "4"});
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return zoomed(camera, 0.87, {0.25, 0}); }));
  act({"key", "Home", "key", "7", "key", "5"});
  ASSERT_TRUE(shows(script, [](const Camera& camera) { return reprojected(seen_from(camera, {0, 1, 0})); }));

  act({"key", "Home"});
  ASSERT_TRUE(shows(script));
  const Picture at_rest = screen(size);
  act({"keydown", "d"});
  EXPECT_TRUE(eventually([&] { return screen(size).at(160, 128) == at_rest.at(0, 0); })) << "it flies past the ball";
  act({"keyup", "d", "key", "Home"});

  act({"search", "--onlyvisible", "--name", "Isomarch", "windowsize", "701", "333"});
  size = {401, 333};
  ASSERT_TRUE(shows(script));
  act({"key", "Tab"});
  size = {701, 333};
  ASSERT_TRUE(shows(script));

  act({"key", "ctrl+q"});
  EXPECT_EQ(viewer->wait(), 0);
}

TEST_F(WindowTest, ReloadsSavesAndOutlivesBrokenOnes) {
  open(ball_scene());
  ASSERT_TRUE(shows(ball_scene()));
  act({"key", "3"});
  const auto from_side = [](const Camera& camera) { return seen_from(camera, {1, 0, 0}); };
  for (const char* radius : {"0.4", "0.6", "0.8"}) {
    save("ball.lua", ball_scene(radius));
    ASSERT_TRUE(shows(ball_scene(radius), from_side)) << radius;
  }

  const Picture good = screen(size);
  save("ball.lua", ball_scene("-1"));
  ASSERT_TRUE(has_title("ball.lua \\(error\\)"));
  EXPECT_TRUE(says("ball.lua:4"));
  EXPECT_TRUE(eventually([&] { return screen(size).at(20, 20) != good.at(20, 20); })) << "the error is drawn";
  EXPECT_EQ(screen(size).at(160, 140), good.at(160, 140)) << "over the last good scene";

  save("ball.lua", ball_scene("1.2"));
  EXPECT_TRUE(shows(ball_scene("1.2"), from_side));
  EXPECT_TRUE(has_title("ball.lua - "));
}

TEST_F(WindowTest, SavesWhatRenderWouldAndReplacesNothing) {
  open(ball_scene());
  ASSERT_TRUE(shows(ball_scene()));
  save("ball-screenshot.png", "mine");
  save("ball.png", "mine too");
  act({"key", "p", "key", "r"});
  ASSERT_TRUE(says("ball-screenshot-2.png") && says("ball-2.png")) << viewer->output();

  ASSERT_EQ(Child({program(), "render", "ball.lua", "--size", "320x256", "-o", "render.png"}, folder).wait(), 0);
  EXPECT_TRUE(pixels_of("ball-screenshot-2.png") == pixels_of("render.png"));
  EXPECT_TRUE(pixels_of("ball-2.png") == pixels_of("render.png")) << "--size also stands in for the file's size";
  EXPECT_EQ(read_text_file(folder / "ball-screenshot.png"), "mine");
  EXPECT_EQ(read_text_file(folder / "ball.png"), "mine too");
}

TEST_F(WindowTest, ControlsSetParams) {
  const std::string script =
      ball_scene("param('radius', 1, { min = 0.5, max = 1.25 }) * (param('big', true) and 1 or 0.5)");
  open(script, {"-D", "radius=0.75"});
  ASSERT_TRUE(shows(script, std::identity(), {.defines = {{"radius", "0.75"}}}));
  const Picture before = screen(size);
  act({"mousemove", "500", "90", "mousedown", "1"});
  ASSERT_TRUE(eventually([&] { return screen(size).pixels != before.pixels; }));
  act({"mousemove", "615", "90"});
  ASSERT_TRUE(shows(script, std::identity(), {.defines = {{"radius", "1.25"}}}));
  const glm::ivec2 whole(620, size.y);
  const Picture held = screen(whole);
  act({"mouseup", "1"});
  ASSERT_TRUE(eventually([&] { return screen(whole).at(450, 90) != held.at(450, 90); })) << "the slider is let go";
  act({"mousemove", "434", "122", "click", "1"});
  EXPECT_TRUE(shows(script, std::identity(), {.defines = {{"radius", "1.25"}, {"big", "false"}}}));
}

TEST_F(WindowTest, StepsAndPlaysThroughTime) {
  const std::string script = ball_scene("math.min(0.5 + 6 * time, 1.5)");
  open(script);
  act({"key", "Tab"});
  size.x += 300;
  ASSERT_TRUE(shows(script));
  act({"key", "Right", "key", "Right"});
  ASSERT_TRUE(shows(script, std::identity(), {.time = 2.0 / 60}));
  const glm::ivec2 near_rim(310, 128 + 80);
  const auto background = screen(size).at(near_rim.x, near_rim.y);
  act({"key", "space"});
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
  act({"key", "ctrl+q"});
  EXPECT_EQ(viewer->wait(), 0);
  EXPECT_THAT(viewer->output(), Not(HasSubstr("script")))
      << "it was neither left to its time limit nor reported as cancelled";
}

TEST_F(WindowTest, BenchMeasuresAndLeavesTheFilesAlone) {
  const std::string script = ball_scene("require('sizes').radius * param('scale', 1, { min = 0.5, max = 2 })");
  save("sizes.lua", "return { radius = 0.5 }");
  const auto written = last_write_time(save("ball.lua", script));
  Child bench({program(), "ball.lua", "--bench", "--no-interop"}, folder);
  ASSERT_EQ(bench.wait(), 0) << bench.output();
  EXPECT_THAT(bench.output(), testing::ContainsRegex("read-back: --no-interop was given\n"
                                                     "orbit +[0-9.]+ frames a second.*\n"
                                                     "slider +[0-9.]+ frames a second.*\n"
                                                     "save +[0-9.]+ ms"));
  EXPECT_EQ(last_write_time(folder / "ball.lua"), written);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 2);
}

TEST_F(WindowTest, WithoutADisplayItWritesANewPng) {
  save("ball.lua", ball_scene());
  save("ball.png", "mine");
  Child child({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", program(), "ball.lua"}, folder);
  ASSERT_EQ(child.wait(), 0) << child.output();
  EXPECT_THAT(child.output(), HasSubstr("no display"));
  EXPECT_THAT(child.output(), HasSubstr((folder / "ball-2.png").string()));
  EXPECT_EQ(read_text_file(folder / "ball.png"), "mine");
  const ScenePtr scene = scene_from(ball_scene());
  EXPECT_TRUE(pixels_of("ball-2.png") == headless(scene, Shot::of(*scene)).pixels);
}

TEST_F(WindowTest, AMissingFileOpensNoWindow) {
  Child child({program(), "absent.lua"}, folder);
  EXPECT_EQ(child.wait(), 1);
  EXPECT_THAT(child.output(), HasSubstr("absent.lua"));
}

}  // namespace
}  // namespace isomarch
