#include "tests/cli/program.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

class Devices : public CommandTest {
 protected:
  /// See faulty_driver.cpp.
  static Surroundings failing(const std::string& part, int code = 0, int after = 0) {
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

  static constexpr int device_not_found = -1;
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

TEST_F(Devices, APlatformThatFailsOrIsEmptyIsListedAndHidesNoOther) {
  for (const auto& [code, reason] : {std::pair(out_of_resources, "its driver failed (clGetDeviceIDs returned -5)"),
                                     std::pair(device_not_found, "it has no devices")}) {
    const Outcome outcome = run("isomarch devices", failing("platform", code));
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_EQ(outcome.out, run("isomarch devices").out);
    EXPECT_THAT(outcome.err, HasSubstr(std::string("Not usable: the platform Broken: ") + reason));
  }
  EXPECT_THAT(run("isomarch render still.lua --samples 1 -o a.png", failing("platform", out_of_resources)), Succeeds());
}

TEST_F(Devices, WhenNoneIsUsableEachIsNamedWithItsReason) {
  for (const std::string line : {"devices", "render still.lua -o a.png"}) {
    const Outcome outcome = run("isomarch " + line, failing("compiler"));
    EXPECT_THAT(outcome, Fails(1, "(Portable Computing Language): its driver has no compiler"));
    EXPECT_THAT(outcome.err, HasSubstr("apt install pocl-opencl-icd"));
  }
}

TEST_F(Devices, RunningOutOfMemoryAtAnyAllocationIsAClearError) {
  expect_clean_failures("memory", allocation_failure, "the device is out of memory");
}

TEST_F(Devices, BeingLostAtAnyMomentIsAClearError) {
  expect_clean_failures("queue", out_of_resources, "the device was lost");
}

TEST_F(Devices, AnAnimationGoesOnFromWhereItsDeviceWasLost) {
  const std::string line = "isomarch render film.lua --samples 1 --skip-existing -o ";
  ASSERT_THAT(run(line + "a##.png", failing("queue", out_of_resources, 80)), Fails(1, "the device was lost"));
  EXPECT_THAT(outputs(), Not(IsEmpty()));
  ASSERT_THAT(run(line + "a##.png"), Succeeds());
  ASSERT_THAT(run(line + "b##.png"), Succeeds());
  EXPECT_EQ(outputs().size(), 40);
  for (const std::string& name : outputs()) EXPECT_TRUE(contents(name) == contents("b" + name.substr(1))) << name;
}

/// PoCL with 1 GB, of which a buffer may have 256 MiB.
class SmallDevices : public CommandTest {
 protected:
  static Outcome on_1_gb(const std::string& line) {
    return run("isomarch " + line + " --device portable", {{{"POCL_MEMORY_LIMIT", "1"}}});
  }

  /// A Radiance picture that is 0.25 all over, in runs of 64 pixels, and map.lua, which shows nothing else.
  static void put_map(int width) {
    std::string row{2, 2, static_cast<char>(width >> 8), 0};
    for (const char value : {'\x80', '\x80', '\x80', '\x7f'}) {
      for (int x = 0; x < width; x += 64) row += {'\xc0', value};
    }
    std::string file = fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", width / 2, width);
    for (int y = 0; y < width / 2; ++y) file += row;
    put("map.hdr", file);
    put("map.lua", R"(return { environment = { image = "map.hdr" }, camera = { position = { 0, 0, 5 }, fov = 0.1 },
      render = { size = { 16, 16 }, mode = "draft", samples = 1 }, objects = { sphere { position = { 9, 0, 0 } } } })");
  }
};

TEST_F(SmallDevices, HoldAnEnvironmentOf8KWhole) {
  put_map(256);
  ASSERT_THAT(on_1_gb("render map.lua -o small.png"), Succeeds());
  put_map(8192);
  const Outcome outcome = on_1_gb("render map.lua -q -o large.png");
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(largest_difference(load_png("small.png"), load_png("large.png")), 0);
}

TEST_F(SmallDevices, RefuseAFilmThatCannotBeSplitWithBothSizes) {
  EXPECT_THAT(on_1_gb("bench still.lua --size 16384x8192"),
              Fails(1, "allows at most 268 MB. Make the picture smaller"));
}

class PoclCaches : public CommandTest {
 protected:
  static Outcome render() {
    return run("isomarch render ball.lua --mode normal --samples 1 --size 16x16 --no-prune --device portable -o -",
               {{{"XDG_CACHE_HOME", fs::absolute("cache")}}});
  }

  /// The compiled files, with their dates.
  static std::map<fs::path, fs::file_time_type> binaries() {
    std::map<fs::path, fs::file_time_type> found;
    for (const auto& entry : fs::recursive_directory_iterator("cache/pocl")) {
      const fs::path extension = entry.path().extension();
      if (extension == ".bc" || extension == ".so") found[entry.path()] = entry.last_write_time();
    }
    return found;
  }
};

TEST_F(PoclCaches, AreKeptWhileSoundAndMendedWhenDamaged) {
  put("ball.lua", "return sphere {}");
  const Outcome first = render();
  ASSERT_THAT(first, Succeeds());
  const auto sound = binaries();
  ASSERT_GE(sound.size(), 2);
  ASSERT_THAT(render(), Succeeds());
  EXPECT_EQ(binaries(), sound);

  enum class Damage { GarbageWithin, Empty, CutShort, ZerosAtTheEnd };
  for (const Damage damage : {Damage::GarbageWithin, Damage::Empty, Damage::CutShort, Damage::ZerosAtTheEnd}) {
    for (const auto& [file, date] : sound) {
      std::string bytes = contents(file);
      const size_t size = bytes.size();
      if (damage == Damage::GarbageWithin) {
        bytes.replace(size / 8, size / 2, size / 2, '\xcc');
      } else {
        bytes.resize(damage == Damage::Empty ? 0 : size / 2);
        if (damage == Damage::ZerosAtTheEnd) bytes.resize(size);
        fs::remove(fs::path(file) += ".isomarch");  // A run that was cut off has left no checksum.
      }
      put(file, bytes);
    }
    const Outcome outcome = render();
    ASSERT_THAT(outcome, Succeeds()) << static_cast<int>(damage);
    EXPECT_TRUE(outcome.out == first.out) << static_cast<int>(damage);
  }
}

}  // namespace
}  // namespace isomarch
