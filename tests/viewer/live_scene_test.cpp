#include "app/viewer/live_scene.hpp"
#include "app/viewer/scene_text.hpp"
#include "tests/viewer/support.hpp"

namespace isomarch {
namespace {

std::string ball(const std::string& radius, const std::string& more = "") {
  return "return { objects = { sphere { radius = " + radius + " } }, " + more + " }";
}

class LiveSceneTest : public ScratchTest {
 protected:
  void open(const std::string& script, const ReadOptions& read = {}) {
    live.emplace(save("a.lua", script), read, std::identity(), [] {});
  }

  template <class Condition>
  bool comes_to(Condition holds) {
    return eventually([&] {
      live->update(0);
      return holds();
    });
  }

  bool has_radius(double radius) {
    const auto shown = [&] { return (*live->scene()->geometry.origins.at(0).shape)["radius"].number(); };
    return comes_to([&] { return live->scene() && live->error().empty() && shown() == radius && !live->loading(); });
  }

  bool has_error(const std::string& text) {
    return comes_to([&] { return live->error().find(text) != std::string::npos; });
  }

  const Camera moved{.position = {7, 8, 9}};
  std::optional<LiveScene> live;
};

TEST_F(LiveSceneTest, SeesEveryWayOfSaving) {
  open(ball("1"));
  ASSERT_TRUE(has_radius(1));
  save("a.lua", ball("2"));
  ASSERT_TRUE(has_radius(2)) << "by rename";
  put("a.lua", ball("3"));
  ASSERT_TRUE(has_radius(3)) << "in place, at the same length";

  fs::remove("a.lua");
  ASSERT_TRUE(has_error("a.lua"));
  fs::create_symlink("folder/real.lua", "a.lua");
  for (const int radius : {4, 5}) {
    fs::remove_all("folder");
    fs::create_directory("folder");
    save("folder/real.lua", ball(std::to_string(radius)));
    ASSERT_TRUE(has_radius(radius)) << "behind a link, in a folder that has gone and come back";
  }
}

TEST_F(LiveSceneTest, WatchesWhatTheScriptUsesOrLooksFor) {
  open(ball("require('part') + read_json('data.json').extra"));
  ASSERT_TRUE(has_error("part"));
  save("data.json", R"({"extra": 1})");
  save("part.lua", "return 1");
  ASSERT_TRUE(has_radius(2));
  save("data.json", R"({"extra": 2})");
  ASSERT_TRUE(has_radius(3));
  save("part.lua", "return 5");
  EXPECT_TRUE(has_radius(7));
}

TEST_F(LiveSceneTest, ABrokenSaveKeepsTheLastGoodScene) {
  open(ball("1"));
  ASSERT_TRUE(has_radius(1));
  save("a.lua", "\n\nreturn sphere { radiu = 2 }");
  ASSERT_TRUE(has_error("a.lua:3"));
  EXPECT_NEAR(live->scene()->geometry.bounds.high.x, 1, 0.01);
  save("a.lua", ball("2"));
  EXPECT_TRUE(has_radius(2));
}

TEST_F(LiveSceneTest, ReloadsAShaderAndNamesTheLineOfItsError) {
  const auto has_code_of = [&](ir::Op op) {
    return comes_to([&] {
      return live->scene() && live->error().empty() &&
             std::ranges::count(live->scene()->geometry.features.routines.at(0)->function.terms, op, &ir::Term::op) > 0;
    });
  };
  open("return shader { file = 'a.glsl' }");
  ASSERT_TRUE(has_error("a.glsl"));
  save("a.glsl", "float map(vec3 p) { return sin(p.x); }");
  ASSERT_TRUE(has_code_of(ir::Op::Sin));
  save("a.glsl", "float map(vec3 p) {\n\n  return cos(q.x); }");
  ASSERT_TRUE(has_error("a.glsl:3"));
  save("a.glsl", "#include \"wave.glsl\"\nfloat map(vec3 p) { return wave(p.x); }");
  ASSERT_TRUE(has_error("wave.glsl"));
  save("wave.glsl", "float wave(float x) { return cos(x); }");
  EXPECT_TRUE(has_code_of(ir::Op::Cos));
}

TEST_F(LiveSceneTest, ARunawayScriptIsAnErrorAtItsLimit) {
  open("while true do end", {.limits = {.seconds = 0.05}});
  EXPECT_TRUE(has_error("time limit"));
}

TEST_F(LiveSceneTest, ASaveStopsARunawayScriptBeforeItsLimit) {
  open("while true do end", {.limits = {.seconds = 1e6}});
  for (const int radius : {1, 2}) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // For the script to start.
    save("a.lua", ball(std::to_string(radius)));
    ASSERT_TRUE(has_radius(radius));
    save("a.lua", "while true do end");
  }
}

TEST_F(LiveSceneTest, TheUsersChoicesStayUntilTheFileChangesThem) {
  open(ball("1"));
  ASSERT_TRUE(has_radius(1));
  live->set_camera(moved);
  live->set_mode(Mode::Normal);
  live->set_exposure(2);
  save("a.lua", ball("2"));
  ASSERT_TRUE(has_radius(2));
  EXPECT_EQ(live->camera(1), moved) << "although the file's camera, which frames the ball, has moved back";
  EXPECT_EQ(live->settings().exposure, 2);

  save("a.lua", ball("3", "camera = { position = { 0, 0, 9 } }, render = { exposure = -1 }"));
  ASSERT_TRUE(has_radius(3));
  EXPECT_EQ(live->camera(1).position, Vec3(0, 0, 9));
  EXPECT_EQ(live->settings().exposure, -1);
  EXPECT_EQ(live->settings().mode, Mode::Normal);
}

TEST_F(LiveSceneTest, TimeMovesTheFilesCameraButNotTheUsers) {
  open(ball("1 + time", "camera = { position = { time, 0, 9 } }, animation = { duration = 4, fps = 2 }"));
  ASSERT_TRUE(has_radius(1));
  live->timeline().seek(2);
  ASSERT_TRUE(has_radius(2));
  EXPECT_EQ(live->camera(1).position, Vec3(1, 0, 9));
  live->set_camera(moved);
  live->timeline().seek(4);
  ASSERT_TRUE(has_radius(3));
  EXPECT_EQ(live->camera(1), moved);
}

TEST_F(LiveSceneTest, AnEditWhileTimeMovesTakesTheViewOnlyIfItChangesTheCamera) {
  open(ball("param('r', 1) + time",
            "camera = { position = { time, 0, param('z', 9) } }, animation = { duration = 4, fps = 1 }, "
            "render = { exposure = time }"));
  ASSERT_TRUE(has_radius(1));
  live->set_camera(moved);
  live->set_exposure(-3);
  live->timeline().seek(1);
  live->update(0);
  live->set_parameter(0, 2.0);
  live->timeline().seek(2);
  ASSERT_TRUE(has_radius(4));
  EXPECT_EQ(live->camera(1), moved);
  live->set_parameter(1, 8.0);
  live->timeline().seek(3);
  ASSERT_TRUE(has_radius(5));
  EXPECT_EQ(live->camera(1).position, Vec3(3, 0, 8));
  EXPECT_EQ(live->settings().exposure, -3);
}

TEST_F(LiveSceneTest, OnlyAMovingSceneHasATimeline) {
  open(ball("1"));
  ASSERT_TRUE(has_radius(1));
  EXPECT_FALSE(live->timeline().animation());
  save("a.lua", ball("2 + time"));
  ASSERT_TRUE(has_radius(2));
  EXPECT_TRUE(live->timeline().animation());
}

TEST_F(LiveSceneTest, ParamsSnapKeepTheFramingAndOutliveEdits) {
  open(ball("param('r', 1, { min = 1, max = 4, step = 0.5 })"));
  ASSERT_TRUE(has_radius(1));
  const Camera framing = live->camera(1);
  live->set_parameter(0, 2.6);
  ASSERT_TRUE(has_radius(2.5));
  EXPECT_EQ(live->camera(1), framing);
  EXPECT_EQ(define_options(live->parameters()), "-D r=2.5");

  save("a.lua", ball("2 * param('r', 1, { min = 1, max = 4 })"));
  ASSERT_TRUE(has_radius(5));
  live->reset_parameters();
  ASSERT_TRUE(has_radius(2));
  live->set_parameter(0, 99);
  ASSERT_TRUE(has_radius(8));
  save("a.lua", ball("3"));
  EXPECT_TRUE(has_radius(3)) << "a param that has gone is no error";
}

TEST_F(LiveSceneTest, AMisspeltDefineIsAnError) {
  open(ball("param('radius', 1)"), {.defines = {{"radus", "2"}}});
  EXPECT_TRUE(has_error("did you mean \"radius\""));
}

TEST_F(LiveSceneTest, AnotherFileStartsAfresh) {
  open(ball("param('r', 1)"), {.defines = {{"r", "2"}}});
  ASSERT_TRUE(has_radius(2));
  live->set_camera(moved);
  live->open(save("b.lua", ball("param('r', 3)")));
  ASSERT_TRUE(has_radius(3));
  EXPECT_NE(live->camera(1), moved);
  save("b.lua", ball("4"));
  EXPECT_TRUE(has_radius(4));
}

}  // namespace
}  // namespace isomarch
