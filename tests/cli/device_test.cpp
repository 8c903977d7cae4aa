#include "tests/cli/program.hpp"

namespace isomarch {
namespace {

class Devices : public CommandTest {
 protected:
  /// See faulty_driver.cpp.
  static Surroundings failing(const std::string& part, int code, int after) {
    return {{{"LD_PRELOAD", FAULTY_DRIVER},
             {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"},
             {"FAULT_IN", part},
             {"FAULT_CODE", std::to_string(code)},
             {"FAULT_AFTER", std::to_string(after)}}};
  }

  /// Lets the device fail later and later, until the render is done before it does.
  static void expect_clean_failures(const std::string& part, int code, const std::string& cause) {
    put("a.png", "earlier");
    for (int after = 0;; ++after) {
      const Outcome outcome = run("isomarch render still.lua --samples 1 -o a.png", failing(part, code, after));
      if (outcome.status == 0 && after > 2) break;
      ASSERT_THAT(outcome, Fails(1, cause)) << after;
      ASSERT_EQ(contents("a.png"), "earlier");
      ASSERT_THAT(outputs(), ElementsAre("a.png"));
    }
    EXPECT_TRUE(run("isomarch render still.lua --samples 1 -o -").out == contents("a.png"));
  }

  static constexpr int allocation_failure = -4;
  static constexpr int out_of_resources = -5;
};

TEST_F(Devices, WithoutADriverEachCommandSaysWhatToInstall) {
  fs::create_directory("vendors");
  const Surroundings no_driver{{{"OCL_ICD_VENDORS", fs::absolute("vendors")}, {"OCL_ICD_FILENAMES", ""}}};
  for (const std::string line : {"devices", "bench still.lua", "render still.lua -o a.png"}) {
    EXPECT_THAT(run("isomarch " + line, no_driver), Fails(1, "apt install pocl-opencl-icd")) << line;
  }
  EXPECT_THAT(outputs(), ElementsAre("vendors"));
}

TEST_F(Devices, AWrongChoiceListsThem) {
  EXPECT_THAT(run("isomarch render still.lua -o a.png --device 99"), Fails(1, "There are:\n  0: "));
}

TEST_F(Devices, RunningOutOfMemoryAtAnyAllocationIsAClearError) {
  expect_clean_failures("memory", allocation_failure, "the device is out of memory");
}

TEST_F(Devices, BeingLostAtAnyMomentIsAClearError) {
  expect_clean_failures("queue", out_of_resources, "the device was lost");
}

TEST_F(Devices, AFilmGoesOnFromWhereItsDeviceWasLost) {
  const std::string line = "isomarch render film.lua --samples 1 --skip-existing -o ";
  ASSERT_THAT(run(line + "a##.png", failing("queue", out_of_resources, 80)), Fails(1, "the device was lost"));
  EXPECT_THAT(outputs(), Not(IsEmpty()));
  ASSERT_THAT(run(line + "a##.png"), Succeeds());
  ASSERT_THAT(run(line + "b##.png"), Succeeds());
  EXPECT_EQ(outputs().size(), 40);
  for (const std::string& name : outputs()) EXPECT_TRUE(contents(name) == contents("b" + name.substr(1))) << name;
}

}  // namespace
}  // namespace isomarch
