// An animation's frames are never deleted by another run, nor mixed with those of other work.

#include "tests/cli/program.hpp"

#include <fmt/core.h>

#include <csignal>

namespace isomarch {
namespace {

class OtherWork : public CommandTest {
 protected:
  OtherWork() {
    // Each frame reads its own file. From frame 5 on, the script waits for as long as it finds hold.json.
    put("data.lua", R"(while time > 0.22 and pcall(read_json, "hold.json") do end
      local scene = require "film"
      scene.objects = { sphere { radius = read_json(("%.0f.json"):format(time * 20)) } }
      return scene)");
    set_radius(0, 0.25);
  }

  void SetUp() override {
    if (run("ffprobe -version").status != 0) GTEST_SKIP() << "ffmpeg is not installed";
  }

  static void set_radius(int from_frame, double radius) {
    for (int frame = from_frame; frame < 20; ++frame) put(fmt::format("{}.json", frame), std::to_string(radius));
  }

  /// Leaves frames 0 to 4.
  void interrupt(const std::string& options, const std::string& frame_4) const {
    put("hold.json", "1");
    ASSERT_EQ(Process(render + options).signal_when_there_is(frame_4, SIGINT).status, 128 + SIGINT);
    fs::remove("hold.json");
  }

  /// Returns once it has written `frame`, and goes on until hold.json is removed.
  std::unique_ptr<Process> start_held(const std::string& options, const std::string& frame) const {
    put("hold.json", "1");
    auto process = std::make_unique<Process>(render + options);
    process->wait_until([&] { return fs::exists(frame); });
    return process;
  }

  void expect_a_fresh_video(const std::string& name) const {
    ASSERT_THAT(run(render + "-o fresh.gif"), Succeeds());
    EXPECT_TRUE(contents(name) == contents("fresh.gif"));
  }

  const std::string render = "isomarch render data.lua --script-time 600 ";
};

TEST_F(OtherWork, APartOrAPreviewLeavesTheVideoItsFrames) {
  for (const std::string other :
       {"--frames 0..2 --resume", "--frames 0..9", "--mode normal", "--keep-frames k##.png"}) {
    interrupt("-o a.gif", "a.gif.checkpoint/000004.png");
    const Outcome outcome = run(render + "-o a.gif " + other);
    EXPECT_THAT(outcome, Fails(0, other.starts_with("--keep") ? "Wrote" : "set aside as a.gif.checkpoint.set-aside"));
    EXPECT_THAT(run(render + "-o a.gif --skip-existing").err,
                HasSubstr(other == "--frames 0..9" ? "Found 10 pictures done" : "Found 5 pictures done"));
    expect_a_fresh_video("a.gif");
    EXPECT_THAT(files(), Not(testing::Contains(HasSubstr("checkpoint"))));
  }
}

TEST_F(OtherWork, SkipExistingTakesNoShortVideoForTheWhole) {
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    const std::string line = render + "--skip-existing -o " + name;
    ASSERT_THAT(run(line + " --frames 0..18"), Succeeds());
    const std::string part = contents(name);
    EXPECT_THAT(run(line + " --frames 0..18").err, HasSubstr("Found " + name + " done"));
    EXPECT_THAT(run(line).err, HasSubstr("20 frames"));
    EXPECT_TRUE(contents(name + ".set-aside") == part);
    EXPECT_THAT(run(line).err, HasSubstr("Found " + name + " done"));
  }
}

TEST_F(OtherWork, FramesWhoseOwnFilesChangedAreRenderedAgain) {
  for (const auto& [options, frame_4] : std::map<std::string, std::string>{
           {"-o a.gif", "a.gif.checkpoint/000004.png"}, {"-o a.gif --keep-frames k##.png", "k04.png"}}) {
    set_radius(0, 0.25);
    interrupt(options, frame_4);
    set_radius(3, 0.5);
    const Outcome resumed = run(render + options + " --resume");
    EXPECT_THAT(resumed, Fails(0, R"(was made before "3.json" changed)"));
    EXPECT_THAT(resumed.err, HasSubstr("Found 3 pictures done"));
    expect_a_fresh_video("a.gif");
  }
}

TEST_F(OtherWork, SoAreNumberedFrames) {
  for (const std::string type : {"png", "exr"}) {
    const std::string line = render + "--frames 0..3 -o f#." + type;
    put("2.json", "0.25");
    ASSERT_THAT(run(line), Succeeds());
    const std::string earlier = contents("f2." + type);
    put("2.json", "0.5");
    EXPECT_THAT(run(line + " --resume --seed 7"), Fails(1, R"(--seed is "0", not "7")"));
    EXPECT_THAT(run(line + " --resume").err, HasSubstr("Found 3 pictures done; 1 to render"));
    EXPECT_TRUE(contents("f2." + type + ".set-aside") == earlier);
    EXPECT_FALSE(contents("f2." + type) == earlier);
  }
}

TEST_F(OtherWork, ASecondRunToOneVideoIsRefusedUntilTheFirstIsDead) {
  auto first = start_held("-o a.gif", "a.gif.checkpoint/000004.png");
  fs::create_symlink("a.gif", "link.gif");
  for (const std::string name : {"a.gif", "./a.gif", "link.gif"}) {
    EXPECT_THAT(run("isomarch render film.lua -o " + name), Fails(1, "another run is writing"));
  }
  first.reset();
  fs::remove("hold.json");
  EXPECT_THAT(run(render + "-o a.gif --resume"), Fails(0, "Found 5 pictures done"));
  EXPECT_THAT(files(), Not(testing::Contains(HasSubstr(".lock"))));
}

TEST_F(OtherWork, OnlyRunsThatShareAFrameExcludeOneAnother) {
  const auto even = start_held("-o f##.png --shard 0/2", "f04.png");
  EXPECT_THAT(run("isomarch render film.lua -o f##.png --shard 1/2"), Succeeds());
  EXPECT_THAT(run("isomarch render film.lua -o f##.png --frames 17..19"), Fails(1, "another run"));
  EXPECT_THAT(run("isomarch render film.lua -o a.gif --keep-frames f##.png"), Fails(1, "another run"));
  fs::remove("hold.json");
  EXPECT_THAT(even->wait(), Succeeds());
}

TEST_F(OtherWork, ALaterFramesInputIsNotOverwritten) {
  ASSERT_THAT(run("isomarch render film.lua -o sky1.exr"), Succeeds());
  const std::string sky = contents("sky1.exr");
  put("sky.lua", "local s = require 'film' if time > 0 then s.environment = { image = 'sky1.exr' } end return s");
  EXPECT_THAT(run("isomarch render sky.lua --frames 0..1 -o sky#.exr"), Fails(1, "one of the scene's inputs"));
  EXPECT_TRUE(contents("sky1.exr") == sky);
}

}  // namespace
}  // namespace isomarch
