// The same pictures from every OpenCL compiler that is installed, through the real program.

#include "tests/cli/program.hpp"

#include <fmt/core.h>

#include <fstream>

namespace isomarch {
namespace {

/// Enough words to be binned and split, and one of most kinds of word.
const char* const plain_scene = R"(
  local crowd = { smooth = 0.02 }
  for i = 1, 60 do crowd[i] = sphere { radius = 0.03, position = { i % 4 / 20, 0.6 + i // 4 % 4 / 20, i // 16 / 20 } } end
  return { camera = { position = { 1, 2, 4 } }, render = { size = { 40, 24 }, bounces = 2 },
    lights = { sun {}, area { intensity = 9 } }, environment = { color = 0.3 },
    objects = { plane { position = { 0, -0.5, 0 } }, union(crowd), box { rotation = { 0, 30, 0 } } - sphere { radius = 0.6 },
      sphere { radius = 0.5, position = { -1.3, 0, 0 }, material = { transmission = 1, roughness = 0 } },
      sphere { radius = 0.2, position = { 1.2, 0, 0 }, material = { emission = 3 } } } })";

const char* const warped_scene = R"(
  return { camera = { position = { 1, 2, 4 } }, render = { size = { 40, 24 } }, lights = { sun {} }, environment = { color = 0.3 },
    objects = { box { size = { 0.6, 1.4, 0.3 } }:twist {}:paint { region = sphere { radius = 0.4 }, material = { color = 0.1 } },
      sphere { radius = 0.5 }:displace { noise = noise.perlin { octaves = 2 } }:translate(1.2, 0, 0) } })";

class Drivers : public ScratchTest {
 protected:
  Drivers() {
    std::ofstream("plain.lua") << plain_scene;
    std::ofstream("warped.lua") << warped_scene;
  }

  /// Returns what the program said. A ray that grazes an edge, or a path that comes to one, may go either way.
  static std::string expect_like_default(const std::string& options, const Surroundings& surroundings = {}) {
    std::string said;
    for (const std::string job : {"plain.lua --mode draft --samples 1", "plain.lua --mode path --samples 2",
                                  "warped.lua --mode draft --samples 1"}) {
      SCOPED_TRACE(testing::Message() << job << " " << options);
      const Outcome outcome = run(fmt::format("isomarch render -o other.png {} {}", job, options), surroundings);
      EXPECT_THAT(outcome, Succeeds());
      EXPECT_THAT(run("isomarch render -o default.png " + job), Succeeds());
      const Picture expected = load_png("default.png");
      const Picture found = load_png("other.png");
      int different = 0;
      for (int i = 0; i < 40 * 24; ++i) {
        const Region pixel{{i % 40, i / 40}, {1, 1}};
        different += largest_difference(crop(expected, pixel), crop(found, pixel)) > 3 ? 1 : 0;
      }
      EXPECT_LE(different, 10);
      said += outcome.err;
    }
    return said;
  }
};

TEST_F(Drivers, EveryDeviceDrawsTheSame) {
  const Surroundings with_mesa{.environment = {{"RUSTICL_ENABLE", "llvmpipe"}}};
  const std::string devices = run("isomarch devices", with_mesa).out;
  const auto count = std::ranges::count(devices, '\n');
  ASSERT_GT(count, 0);
  if (count < 2) GTEST_SKIP() << "there is no second device: " << devices;
  for (int index = 1; index < count; ++index) expect_like_default("--device " + std::to_string(index), with_mesa);
}

TEST_F(Drivers, OclgrindFindsNoBadAccessOrRace) {
  const char* library = ISOMARCH_OCLGRIND;
  if (!fs::exists(library)) GTEST_SKIP() << "Oclgrind is not installed";
  // Oclgrind 21.10 gets groups wrong once the marcher is inlined, and right with calls or with no optimiser.
  const std::string said =
      expect_like_default("", {.environment = {{"LD_PRELOAD", library},
                                               {"OCLGRIND_DATA_RACES", "1"},
                                               {"OCLGRIND_BUILD_OPTIONS", "-Dalways_inline=noinline"},
                                               {"XDG_CACHE_HOME", fs::current_path()}}});
  EXPECT_THAT(said, HasSubstr("Oclgrind"));
  EXPECT_THAT(said, Not(HasSubstr("Kernel: "))) << "each of its reports names the kernel";
}

}  // namespace
}  // namespace isomarch
