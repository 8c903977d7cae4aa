#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace isomarch {
namespace {

using Usage = CommandTest;

/// Hides every OpenCL driver, so that a command which needed one would say so.
const Surroundings no_driver{{{"OCL_ICD_VENDORS", "/nonexistent"}, {"OCL_ICD_FILENAMES", ""}}};

TEST_F(Usage, MistakesGetStatusTwoAndTheirCause) {
  const std::map<std::string, std::string> causes{
      {"rendr still.lua", R"(did you mean "render"?)"},
      {"draw still.lua", "the choices are assemble, bench, check, devices, export, render, view"},
      {"check still.lua --fast",
       "the choices are --allow-read, --help, --quiet, --script-memory, --script-time, --time"},
      {"still.lua -o a.png", "use: isomarch render"},
      {"check", "SCENE is required"},
      {"render still.lua", "--output is required"},
      {"render still.lua film.lua -o a.png", "one argument too many"},
      {"render still.lua -o a.jpg", "must end in .png"},
      {R"(render still.lua -o "")", "must end in .png"},
      {"render still.lua -o a.png --sampels 4", R"(did you mean "--samples"?)"},
      {"render still.lua -o a.png --samples 0", "from 1 to 1000000"},
      {"render still.lua -o a.png --bounces 1.5", "whole number"},
      {"render still.lua -o a.png --seed -1", "--seed: expected"},
      {"render still.lua -o a.png --time nan", "--time: expected a number"},
      {"render still.lua -o a.png --time-limit 0", "above 0"},
      {"render still.lua -o a.png --mode darft", R"(did you mean "draft"?)"},
      {"render still.lua -o a.png --size 640", "WIDTHxHEIGHT"},
      {"render still.lua -o a.png --size 0x10", "from 1 to"},
      {"render still.lua -o a.png --size 32769x1", "past the limit"},
      {"render still.lua -o a.png --size 30000x30000", "past the limit"},
      {"render still.lua -o a.png -D radius", "name=value"},
      {"render still.lua -o a.png --region 90,0,7,1", "within the picture of 96×64"},
      {"render still.lua -o a.png --region 0/65", "64 rows"},
      {"render still.lua -o a.png --layers depth", "only an .exr"},
      {"render still.lua -o a.exr --layers depth", "--mode path"},
      {"render still.lua -o a.exr --layers depht", R"(did you mean "depth"?)"},
      {"render still.lua -o a.mp4", "`animation`"},
      {"render film.lua -o a##.mp4", "takes no #"},
      {"render film.lua -o a.png --frames 0..3", "#### in the name"},
      {"render film.lua -o a##.png --frames 3..1", "FIRST..LAST"},
      {"render film.lua -o a##.png --frames 0..20", "frames 0..19"},
      {"render still.lua -o a##.png --frames 0..999999999", "the limit is 1000000 frames"},
      {"render film.lua -o a##.png --time 1", "--frames"},
      {"render film.lua -o a##.png --shard 2/2", "from 0 to N-1"},
      {"render film.lua -o a.mp4 --shard 0/2", "numbered frames"},
      {"export still.lua -o a.lua", "must end in .json"},
  };
  for (const auto& [line, cause] : causes) EXPECT_THAT(run("isomarch " + line, no_driver), Fails(2, cause)) << line;
  EXPECT_THAT(outputs(), IsEmpty());
}

TEST_F(Usage, HelpHasExamples) {
  for (const char* line : {"isomarch --help", "isomarch help", "isomarch render -h", "isomarch help assemble"}) {
    const Outcome outcome = run(line);
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_THAT(outcome.out, HasSubstr("  isomarch render scene.lua"));
  }
}

TEST_F(Usage, AnUnwritableOutputIsFoundBeforeADeviceIsNeeded) {
  for (const std::string name : {"a.png", "a.exr", "a##.png", "a.mp4"}) {
    EXPECT_THAT(run("isomarch render film.lua -o missing/" + name, no_driver), Fails(1, "there is no folder missing"));
  }
  EXPECT_THAT(run("isomarch render still.lua -o a.png", no_driver), Fails(1, "no OpenCL device"));
  EXPECT_EQ(run("isomarch render film.lua -o a.mp4", no_driver).status, 1);
  EXPECT_THAT(outputs(), IsEmpty());
}

TEST_F(Usage, CheckReportsEveryFileWithoutADevice) {
  put("typo.lua", "return sphere { raduis = 1 }");
  put("huge.lua", "return { render = { size = { 30000, 30000 } } }");
  const Outcome outcome = run("isomarch check typo.lua huge.lua still.lua", no_driver);
  EXPECT_THAT(outcome, Fails(1, "typo.lua:1"));
  EXPECT_THAT(outcome.err, HasSubstr("huge.lua: render.size"));
  EXPECT_THAT(outcome.err, HasSubstr("still.lua: valid"));
}

TEST_F(Usage, ScriptLimitsCanBeSet) {
  put("endless.lua", "while true do end");
  put("hungry.lua", "local t = {} for i = 1, 1e6 do t[i] = i end return sphere {}");
  EXPECT_THAT(run("isomarch check endless.lua --script-time 0.05"), Fails(1, "time limit of 0.05 s"));
  EXPECT_THAT(run("isomarch check hungry.lua --script-memory 4"), Fails(1, "memory limit of 4 MB"));
  EXPECT_THAT(run("isomarch check hungry.lua --script-memory 4000"), Succeeds());
}

TEST_F(Usage, OptionsOverrideInAnyOrderAndStandardOutputGetsTheSameBytes) {
  const Outcome named = run("isomarch render --size 8x8 -D radius=0.5 still.lua --size 33x17 -o A.PNG --transparent");
  EXPECT_THAT(named.err, HasSubstr("Wrote A.PNG (33×17"));
  EXPECT_EQ(named.out, "");
  EXPECT_EQ(load_png("A.PNG").at(0, 0).a, 0);
  for (const std::string output : {"-", "/dev/stdout"}) {
    const Outcome piped = run("isomarch render still.lua -q --transparent --size 33x17 -Dradius=0.5 -o " + output);
    EXPECT_TRUE(piped.out == contents("A.PNG"));
    EXPECT_EQ(piped.err, "");
  }
}

TEST_F(Usage, EachSettingChangesThePictureAndTheLastDenoiseFlagCounts) {
  const auto picture = [](const std::string& options) {
    return run("isomarch render still.lua --mode path --samples 4 -o - " + options).out;
  };
  std::set<std::string> pictures{""};
  for (const char* options : {"", "--no-denoise", "--seed 7", "--bounces 0", "--samples 5"}) {
    EXPECT_TRUE(pictures.insert(picture(options)).second) << options;
  }
  EXPECT_TRUE(picture("--no-denoise --denoise") == picture(""));
  EXPECT_TRUE(picture("--denoise --no-denoise") == picture("--no-denoise"));
}

TEST_F(Usage, AnExportedSceneGivesTheSamePicture) {
  ASSERT_THAT(run("isomarch export film.lua --time 0.4 -D background=#102030 -o moment.JSON", no_driver), Succeeds());
  ASSERT_THAT(run("isomarch render moment.JSON -o a.png"), Succeeds());
  EXPECT_TRUE(run("isomarch render film.lua --time 0.4 -D background=#102030 -o -").out == contents("a.png"));
}

TEST_F(Usage, NoOutputReplacesAnInput) {
  ASSERT_THAT(run("isomarch render still.lua -o sky00.exr"), Succeeds());
  const std::string sky = contents("sky00.exr");
  put("lit.lua", R"(return { environment = { image = "sky00.exr" }, objects = { read_json "ball.json" } })");
  put("ball.json", R"({ "type": "sphere" })");
  fs::create_symlink("lit.lua", "link.png");
  for (const std::string line :
       {"render lit.lua -o ./sky00.exr", "render lit.lua -o sky##.exr", "render lit.lua -o link.png",
        "export lit.lua -o ball.json", "export ball.json -o ball.json"}) {
    EXPECT_THAT(run("isomarch " + line), Fails(2, "one of its inputs")) << line;
  }
  EXPECT_TRUE(contents("sky00.exr") == sky);
}

TEST_F(Usage, ProgressIsPlainLinesOrOnATerminalABar) {
  const std::string endless = "isomarch render still.lua --samples 1000000 --size 640x640 -o a.png";
  const auto shown = [&](int writing, int reading) {
    std::string text;
    const auto has_estimate = [&] {
      std::array<char, 256> block{};
      text.append(block.data(), std::max<ssize_t>(read(reading, block.data(), block.size()), 0));
      return text.find(" left") != std::string::npos;
    };
    Process(endless, {.error_descriptor = writing}).signal_when(has_estimate, SIGKILL);
    close(writing);
    close(reading);
    return text;
  };
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe2(ends.data(), O_NONBLOCK), 0);
  EXPECT_THAT(shown(ends[1], ends[0]), testing::ContainsRegex("\n[0-9]+%, [0-9:]+ left\n"));

  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  ASSERT_EQ(unlockpt(terminal), 0);
  EXPECT_THAT(shown(open(ptsname(terminal), O_WRONLY | O_NOCTTY), terminal),
              testing::ContainsRegex("\r\\[#*-+\\] [0-9]+%, [0-9:]+ left"));
}

}  // namespace
}  // namespace isomarch
