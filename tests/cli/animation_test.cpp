#include "tests/cli/program.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace isomarch {
namespace {

using Animations = CommandTest;

/// Of the red channel, or of alpha, in pixels from the left edge.
double centre_of_mass(const Picture& picture, int channel = 0) {
  double mass = 0;
  double moment = 0;
  for (size_t i = 0; i < picture.pixels.size(); ++i) {
    mass += picture.pixels[i][channel];
    moment += picture.pixels[i][channel] * (static_cast<double>(i % picture.size.x) + 0.5);
  }
  return moment / mass;
}

double ball_column(double frame) { return 16 + 3.2 * frame; }

TEST_F(Animations, FramesFollowTheClockAndShardsEqualTheWhole) {
  for (const char* folder : {"whole", "shards"}) fs::create_directory(folder);
  ASSERT_THAT(run("isomarch render film.lua -o whole/f###.png"), Succeeds());
  ASSERT_THAT(run("isomarch render film.lua -o shards/f###.png --frames 3..9 --shard 1/3"), Succeeds());
  EXPECT_THAT(files("shards"), ElementsAre("f004.png", "f007.png"));
  for (const std::string shard : {"0/3", "1/3", "2/3"}) {
    ASSERT_THAT(run("isomarch render film.lua -o shards/f###.png --device 0 --shard " + shard), Succeeds());
  }
  EXPECT_EQ(files("whole").size(), 20);
  EXPECT_EQ(files("shards"), files("whole"));
  for (int frame = 0; frame < 20; ++frame) {
    const std::string name = fmt::format("/f{:03}.png", frame);
    EXPECT_NEAR(centre_of_mass(load_png("whole" + name)), ball_column(frame), 0.2);
    EXPECT_TRUE(contents("whole" + name) == contents("shards" + name)) << name;
  }
  ASSERT_THAT(run("isomarch render film.lua --time 0.35 -o still.png"), Succeeds());
  EXPECT_EQ(largest_difference(load_png("still.png"), load_png("whole/f007.png")), 0);
}

TEST_F(Animations, AShaderInJsonFollowsTheClock) {
  put("ball.glsl", "float map(vec3 p) { return length(p - vec3(4.0 * iTime - 2.0, 0, 0)) - 0.25; }");
  put("ball.json", R"({"version": 1, "animation": {"duration": 1, "fps": 4, "shutter": 0},
    "camera": {"position": [0, 0, 5], "target": [0, 0, 0], "projection": "orthographic", "height": 2},
    "objects": [{"type": "shader", "file": "ball.glsl", "size": [6, 1, 1]}]})");
  ASSERT_THAT(run("isomarch render ball.json --mode draft --size 96x32 --transparent -o f#.png"), Succeeds());
  for (int frame = 0; frame < 4; ++frame)
    EXPECT_NEAR(centre_of_mass(load_png(fmt::format("f{}.png", frame)), 3), ball_column(5 * frame), 0.2);
}

TEST_F(Animations, AnAutomaticCameraStandsStillInEveryShard) {
  put("drift.lua", "return { animation = { duration = 1 }, objects = { sphere { position = { 3 * time, 0, 0 } } } }");
  ASSERT_THAT(
      run("isomarch render drift.lua --mode draft --size 64x32 --transparent -o f#.png --frames 0..9 --shard 9/10"),
      Succeeds());
  EXPECT_GT(centre_of_mass(load_png("f9.png"), 3), 36);
}

TEST_F(Animations, SkipExistingRendersOnlyWhatIsMissing) {
  put("f1.png", "kept");
  put("f2.png", "");
  ASSERT_THAT(run("isomarch render film.lua -o f#.png --frames 0..2 --skip-existing"), Succeeds());
  EXPECT_EQ(contents("f1.png"), "kept");
  for (const int frame : {0, 2}) {
    EXPECT_NEAR(centre_of_mass(load_png(fmt::format("f{}.png", frame))), ball_column(frame), 0.2);
  }
}

TEST_F(Animations, AnOpenShutterSmearsTheBallEvenlyOverTheFramesTime) {
  for (const std::string mode : {"draft", "path"}) {
    const std::string line = "isomarch render film.lua --transparent --frames 5 --samples 64 --mode " + mode;
    ASSERT_THAT(run(line + " -o sharp.png"), Succeeds());
    ASSERT_THAT(run(line + " -o blurred.png -D shutter=1"), Succeeds());
    const Picture blurred = load_png("blurred.png");
    EXPECT_NEAR(centre_of_mass(blurred, 3), ball_column(5.5), 0.15) << mode;
    // The ball's front edge reaches the middle of this pixel when half of the time has passed.
    EXPECT_EQ(load_png("sharp.png").at(37, 16).a, 0);
    EXPECT_NEAR(blurred.at(37, 16).a, 128, 25) << mode;
  }
}

TEST_F(Animations, AScriptThatFailsLaterKeepsTheEarlierFrames) {
  put("late.lua", "assert(time < 0.1, 'too late')\n" + contents("film.lua"));
  EXPECT_THAT(run("isomarch render late.lua -o f#.png"), Fails(1, "at time 0.1: late.lua:1"));
  EXPECT_THAT(outputs(), ElementsAre("f0.png", "f1.png"));
}

TEST_F(Animations, AMissingOrFailingEncoderIsAClearErrorAndKeepsTheEarlierVideo) {
  put("a.mp4", "earlier");
  fs::create_directory("bin");
  const Surroundings own_path{{{"PATH", fs::absolute("bin").string() + ":/nonexistent"}}};
  EXPECT_THAT(run("isomarch render film.lua -o a.mp4", own_path), Fails(1, "apt install ffmpeg"));
  put("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 3\n");
  fs::permissions("bin/ffmpeg", fs::perms::owner_all);
  const Outcome outcome =
      run("isomarch render film.lua -o a.mp4", {{{"PATH", fs::absolute("bin").string() + ":" + getenv("PATH")}}});
  EXPECT_THAT(outcome, Fails(1, "ffmpeg failed with exit status 3"));
  EXPECT_THAT(outcome.err, HasSubstr("Unknown encoder"));
  EXPECT_EQ(contents("a.mp4"), "earlier");
}

class Videos : public CommandTest {
 protected:
  void SetUp() override {
    if (run("ffmpeg -version").status != 0) GTEST_SKIP() << "ffmpeg is not installed";
  }

  /// As a player shows them, going by the file's colour tags.
  static std::vector<Picture> decode(const std::string& name, const glm::ivec2& size, const std::string& options = "") {
    const std::string bytes = run(fmt::format(R"(ffmpeg -v error {} -i "file:{}" -f rawvideo -pix_fmt rgba )"
                                              "-sws_flags accurate_rnd+full_chroma_int -",
                                              options, name))
                                  .out;
    const size_t frame_bytes = size_t{4} * size.x * size.y;
    EXPECT_EQ(bytes.size() % frame_bytes, 0) << name;
    std::vector frames(bytes.size() / frame_bytes, Picture(size));
    for (size_t i = 0; i < frames.size(); ++i)
      std::memcpy(&frames[i].pixels[0].r, &bytes[i * frame_bytes], frame_bytes);
    return frames;
  }
};

TEST_F(Videos, EachFormatHasTheFramesInOrderAndTheirColoursAtAnOddSize) {
  for (const std::string name : {"-a b;$c.MP4", "rtmp:a.webm", "100%d.gif"}) {
    ASSERT_THAT(run(fmt::format(R"(isomarch render film.lua --size 97x33 -D background=#00c040 "--output={}")", name)),
                Succeeds());
    const std::vector<Picture> frames = decode(name, name.ends_with("MP4") ? glm::ivec2(98, 34) : glm::ivec2(97, 33));
    ASSERT_EQ(frames.size(), 20) << name;
    for (int frame = 0; frame < 20; ++frame) {
      const glm::ivec2 last = frames[frame].size - 1;
      for (const glm::ivec2 at : {glm::ivec2(2, 2), {last.x, 2}, {2, last.y}}) {
        const glm::ivec3 error = abs(glm::ivec3(frames[frame].at(at.x, at.y)) - glm::ivec3(0, 0xC0, 0x40));
        ASSERT_LE(std::max({error.r, error.g, error.b}), 3) << name << " at " << at.x << "," << at.y;
      }
      EXPECT_GT(frames[frame].at(static_cast<int>(15.5 + 3.3 * frame), 16).r, 200) << name;
    }
    const std::string facts = run(fmt::format(R"(ffprobe -v error -show_streams -show_format "file:{}")", name)).out;
    EXPECT_THAT(facts, HasSubstr("\nduration=1.000"));
    EXPECT_THAT(facts, HasSubstr(name.ends_with("gif") ? "codec_name=gif" : "color_space=bt709"));
  }
  EXPECT_EQ(outputs().size(), 3);
}

TEST_F(Videos, TransparencyIsKeptWhereTheFormatHasIt) {
  for (const std::string name : {"a.webm", "a.gif", "a.mp4"}) {
    ASSERT_THAT(run("isomarch render film.lua --frames 0..5 --transparent -o " + name), Succeeds());
    const Picture last = decode(name, {96, 32}, name == "a.webm" ? "-c:v libvpx-vp9" : "").at(5);
    EXPECT_GT(last.at(32, 16).a, 250) << name;
    EXPECT_LT(last.at(16, 16)[name == "a.mp4" ? 0 : 3], 5) << name;  // Where the ball was at first.
  }
}

TEST_F(Videos, KeptFramesAreUsedAgainIfTheyAreOfTheSameWork) {
  ASSERT_THAT(run("isomarch render film.lua -o f##.png --shard 0/2 -D background=#0000ff"), Succeeds());
  const std::string line = "isomarch render film.lua -o a.gif --keep-frames f##.png --resume";
  EXPECT_THAT(run(line), Fails(1, R"(-D background is "#0000ff", not unset)"));
  EXPECT_THAT(run(line + " -D background=#0000ff").err, HasSubstr("Found 10 pictures done; 10 to render"));
  const std::vector<Picture> frames = decode("a.gif", {96, 32});
  ASSERT_EQ(frames.size(), 20);
  for (const Picture& frame : frames) EXPECT_NEAR(frame.at(0, 0).b, 255, 3);
  EXPECT_EQ(outputs().size(), 21);
}

TEST_F(Videos, AnInterruptedVideoPlaysAndResumesToTheSameFrames) {
  // From frame 3 on, the script waits for as long as it finds a file.
  put("held.lua", "while time > 0.12 and pcall(read_json, 'hold.json') do end\n" + contents("film.lua"));
  const std::string line = "isomarch render held.lua --script-time 600 -o a.gif";
  put("hold.json", "1");
  EXPECT_EQ(Process(line).signal_when_there_is("a.gif.checkpoint/000002.png", SIGINT).status, 128 + SIGINT);
  EXPECT_EQ(decode("a.partial.gif", {96, 32}).size(), 3);
  EXPECT_FALSE(fs::exists("a.gif"));

  EXPECT_THAT(run(line + " --resume --samples 2"), Fails(1, "other settings"));
  fs::remove("hold.json");
  const Outcome resumed = run(line + " --resume");
  EXPECT_THAT(resumed.err, HasSubstr("Found 3 pictures done"));
  ASSERT_THAT(run("isomarch render film.lua -o b.gif"), Succeeds());
  EXPECT_TRUE(contents("a.gif") == contents("b.gif"));
  EXPECT_FALSE(fs::exists("a.gif.checkpoint"));
}

}  // namespace
}  // namespace isomarch
