// Runs farm/isomarch-slurm against a stand-in for sbatch. tests/farm/slurm-test has a real Slurm.

#include "tests/cli/program.hpp"

namespace isomarch {
namespace {

const fs::path script = fs::absolute("farm/isomarch-slurm");

class SlurmScript : public CommandTest {
 protected:
  SlurmScript() {
    // It logs its options. If $RUN names the step, it runs it at once: twice for an array.
    put("sbatch", R"sh(#!/usr/bin/env bash
      options=
      while [[ $1 == -* ]]; do options+=" $1"; shift; done
      [[ $options != *--typo* ]] || exit 1
      echo "$options" >>submitted
      if [[ $RUN == *$2* ]]; then
        for SLURM_ARRAY_TASK_ID in 0 $([[ $options != *--array* ]] || echo 1); do
          export SLURM_ARRAY_TASK_ID
          "$@" >&2 || exit
        done
      fi
      echo 7)sh");
    fs::permissions("sbatch", fs::perms::owner_all);
  }

  void SetUp() override {
    if (!fs::exists(script)) GTEST_SKIP() << "this is not run from the repository";
  }

  static Outcome submit(const std::string& arguments, const std::string& steps_to_run = "") {
    return run('"' + script.string() + "\" " + arguments,
               {{{"PATH", fs::current_path().string() + ":" + getenv("PATH")},
                 {"ISOMARCH", program_path()},
                 {"RUN", steps_to_run}}});
  }
};

TEST_F(SlurmScript, ARefusedJobClaimsNothing) {
  EXPECT_EQ(submit("--typo 2 still.lua a.png").status, 1);
  EXPECT_FALSE(fs::exists("a.png.parts"));
  EXPECT_THAT(submit("2 still.lua a.png --samples 2"), Succeeds());
}

TEST_F(SlurmScript, ALimitOnTheArrayGoesToTheTasksAlone) {
  ASSERT_THAT(submit("--array=0-15%4 16 still.lua a.png"), Succeeds());
  const std::string log = contents("submitted");
  EXPECT_THAT(log.substr(0, log.find('\n')), testing::EndsWith(" --array=0-15%4"));
  EXPECT_THAT(log.substr(log.find('\n')), testing::AllOf(HasSubstr("afterok:7"), Not(HasSubstr("--array"))));
}

TEST_F(SlurmScript, ChangedFilesAreNotMixedIn) {
  if (run("ffmpeg -version").status != 0) GTEST_SKIP() << "ffmpeg is not installed";
  fs::create_directory("scene");
  put("scene/a.lua", R"(local scene = require "../film"
    if time > 0 then scene.objects = { sphere { radius = read_json "later.json" } } end
    return scene)");
  put("scene/later.json", "0.25");
  const std::string options = " --frames 0..3 --allow-read .";
  ASSERT_THAT(submit("2 scene/a.lua a.gif" + options, "render-step"), Succeeds());

  const std::string original = contents("film.lua");
  put("film.lua", original + " -- edited");
  EXPECT_THAT(submit("2 scene/a.lua a.gif" + options), Fails(1, "other files"));
  put("film.lua", original);
  put("scene/later.json", "0.5");
  ASSERT_THAT(submit("2 scene/a.lua a.gif" + options, "render-step assemble-step"), Succeeds());
  ASSERT_THAT(run("isomarch render scene/a.lua -o direct.gif" + options), Succeeds());
  EXPECT_TRUE(contents("a.gif") == contents("direct.gif"));
  EXPECT_EQ(files("a.gif.parts").size(), 3);  // Those that were set aside.
}

}  // namespace
}  // namespace isomarch
