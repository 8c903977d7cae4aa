#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace isomarch {
namespace {

class NothingLost : public CommandTest {
 protected:
  /// Stops a render as soon as its checkpoint is larger than `bytes`.
  static Outcome stop(const std::string& line, const std::string& output, int signal, size_t bytes = 0) {
    const auto has_checkpoint = [&] {
      std::error_code missing;
      return fs::file_size(output + ".checkpoint", missing) > bytes && !missing;
    };
    return Process(line + " --checkpoint-every 0 -o " + output).signal_when(has_checkpoint, signal);
  }

  /// Where the device is too fast to be caught at it, it gets more samples.
  static void expect_same_after_resuming(const std::string& options, int samples, const std::string& type, int signal,
                                         size_t checkpoint_bytes = 0) {
    const std::string line = "isomarch render " + options + " --samples " + std::to_string(samples);
    const Outcome stopped = stop(line, "a" + type, signal, checkpoint_bytes);
    if (fs::remove("a" + type)) return expect_same_after_resuming(options, 4 * samples, type, signal, checkpoint_bytes);
    ASSERT_THAT(stopped, Fails(128 + signal, ""));
    EXPECT_THAT(run(line + " --resume -o a" + type).err, HasSubstr("Resuming"));
    EXPECT_FALSE(fs::exists("a" + type + ".checkpoint"));
    ASSERT_THAT(run(line + " -o b" + type), Succeeds());
    EXPECT_TRUE(contents("a" + type) == contents("b" + type));
  }

  const std::string endless = "isomarch render still.lua --samples 1000000 --size 32x32";
};

TEST_F(NothingLost, AnInterruptionSavesThePictureSoFarUnderAnotherName) {
  put("a.png", "earlier");
  put("a.partial.png", "also earlier");
  for (const auto& [signal, name] :
       std::map<int, std::string>{{SIGINT, "a.partial-2.png"}, {SIGTERM, "a.partial-3.png"}}) {
    fs::remove("a.png.checkpoint");
    EXPECT_THAT(stop(endless, "a.png", signal), Fails(128 + signal, name));
    const auto ball = load_png(name).at(16, 16);
    EXPECT_GT(ball.r, ball.g + 50);
  }
  EXPECT_EQ(contents("a.png"), "earlier");
  EXPECT_EQ(contents("a.partial.png"), "also earlier");
}

TEST_F(NothingLost, ALongBuildShowsProgressAndStopsAtASignal) {
  put("dense.lua", R"(local balls = { smooth = 0.03 }
    for i = 1, 300000 do balls[i] = sphere { radius = 0.03, position = { 4 * math.random(), 4 * math.random(), 4 * math.random() } } end
    return union(balls))");
  if (run("isomarch devices").out.find("(GPU") != std::string::npos) GTEST_SKIP() << "a GPU builds it in no time";
  const int log = open("log", O_WRONLY | O_CREAT, 0600);
  Process render("isomarch render dense.lua --mode draft -o a.png", {.error_descriptor = log});
  const auto is_building = [] { return contents("log").find("Building cells") != std::string::npos; };
  EXPECT_EQ(render.signal_when(is_building, SIGTERM).status, 128 + SIGTERM);
  close(log);
  EXPECT_THAT(contents("log"), HasSubstr("interrupted"));
  EXPECT_THAT(outputs(), ElementsAre("log"));
}

TEST_F(NothingLost, APathTracedPictureResumesAfterKill) {
  expect_same_after_resuming("still.lua --mode path --size 200x150", 64, ".png", SIGKILL);
}

TEST_F(NothingLost, LayersResume) {
  expect_same_after_resuming("still.lua --mode path --size 200x150 --layers all", 32, ".exr", SIGINT);
}

TEST_F(NothingLost, MotionBlurResumes) { expect_same_after_resuming("film.lua -D shutter=1", 400, ".png", SIGINT); }

TEST_F(NothingLost, APosterResumesWithItsFinishedTiles) {
  // More than the film of one of its two tiles, which has 16 bytes a pixel.
  constexpr size_t with_canvas = 16 * 11000 * 100 + 1000;
  expect_same_after_resuming("film.lua --size 22000x100 -D background=#406080", 2, ".png", SIGKILL, with_canvas);
}

TEST_F(NothingLost, ACheckpointOfOtherWorkIsRefusedAndKept) {
  put("main.lua", "return require 'still'");
  const std::string line = "isomarch render main.lua --samples 1000000 --size 128x128";
  stop(line, "a.png", SIGKILL);
  const std::string saved = contents("a.png.checkpoint");
  const std::string resume = line + " --resume -o a.png ";
  for (const std::string other :
       {"--seed 1", "--samples 5", "--size 128x127", "--transparent", "--region 0/2", "--time 1"}) {
    EXPECT_THAT(run(resume + other), Fails(1, "other settings")) << other;
  }
  EXPECT_THAT(run(resume + "-D radius=0.7"), Fails(1, "another scene"));
  EXPECT_TRUE(contents("a.png.checkpoint") == saved);

  for (const std::string& damaged :
       {std::string(), saved.substr(0, 1000), saved.substr(0, 1000) + "?" + saved.substr(1000)}) {
    put("a.png.checkpoint", damaged);
    EXPECT_THAT(run(resume), Fails(1, "is damaged"));
  }
  put("a.png.checkpoint", saved);
  put("still.lua", contents("film.lua"));
  EXPECT_THAT(run(resume), Fails(1, R"(another scene (the file "still.lua" differs))"));
  EXPECT_THAT(run("isomarch render main.lua -o a.png").err, HasSubstr("Starting afresh"));
  ASSERT_THAT(outputs(), ElementsAre("a.png", testing::StartsWith("a.png.checkpoint.set-aside")));
  EXPECT_TRUE(contents(*outputs().rbegin()) == saved);
}

TEST_F(NothingLost, APreviewSetsACheckpointAsideAndItsOwnCommandFindsItAgain) {
  stop(endless, "a.png", SIGKILL);
  EXPECT_THAT(run("isomarch render still.lua -o a.png").err, HasSubstr("set aside as a.png.checkpoint.set-aside"));
  const Outcome again = Process(endless + " --resume -o a.png").signal_when_there_is("a.png.checkpoint", SIGINT);
  EXPECT_THAT(again.err, HasSubstr("Resuming"));
}

TEST_F(NothingLost, ACheckpointThatIsDamagedOrOfAnotherVersionIsSetAside) {
  const std::string foreign(100, 'x');
  put("a.png.checkpoint", foreign);
  EXPECT_THAT(run("isomarch render still.lua --resume -o a.png"), Fails(0, "another version"));
  put("a.png.checkpoint", "cut");
  EXPECT_THAT(run("isomarch render still.lua -o a.png"), Fails(0, "is damaged"));
  EXPECT_EQ(contents("a.png.checkpoint.set-aside"), foreign);
  EXPECT_EQ(contents("a.png.checkpoint.set-aside-2"), "cut");
}

TEST_F(NothingLost, AfterKillEveryFrameIsWholeAndTheRestFollows) {
  const std::string line = "isomarch render still.lua --frames 0..199 --size 200x200 --samples 1 -o f###.png";
  Process(line).signal_when_there_is("f003.png", SIGKILL);
  const std::string frame = contents("f003.png");
  for (const std::string& name : outputs()) EXPECT_TRUE(name.starts_with('.') || contents(name) == frame) << name;
  ASSERT_THAT(run(line + " --skip-existing"), Succeeds());
  EXPECT_EQ(
      std::ranges::count_if(outputs(), [&](const auto& name) { return name[0] == 'f' && contents(name) == frame; }),
      200);
}

TEST_F(NothingLost, AFullDiskIsAnErrorThatLeavesTheEarlierFile) {
  for (const std::string name : {"a.png", "a.exr"}) {
    // Noise makes it larger than the files that a driver writes, which the limit would hit too.
    const std::string line =
        "isomarch render still.lua --mode path --no-denoise --samples 1 --size 1400x1400 -o " + name;
    ASSERT_THAT(run(line), Succeeds());
    const std::string earlier = contents(name);
    EXPECT_THAT(run(line, {.largest_file = earlier.size() - 1}), Fails(1, "cannot write " + name));
    EXPECT_TRUE(contents(name) == earlier);
  }
  EXPECT_THAT(outputs(), ElementsAre("a.exr", "a.png"));
  EXPECT_THAT(run("isomarch render still.lua -o /dev/full"), Fails(1, "No space left"));
}

}  // namespace
}  // namespace isomarch
