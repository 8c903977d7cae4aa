#include "tests/cli/program.hpp"

namespace isomarch {
namespace {

class AllowRead : public CommandTest {
 protected:
  AllowRead() {
    for (const char* folder : {"scene", "maps", "data", "out"}) fs::create_directory(folder);
    put("maps/sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x81");
    put("data/size.json", "1");
    put("scene/a.lua", R"(return { environment = { image = "../maps/sky.hdr" },
      render = { size = { 8, 8 }, mode = "draft" }, objects = { sphere { radius = read_json "../data/size.json" } } })");
  }
};

TEST_F(AllowRead, EveryCommandTakesTheOptionAndTheList) {
  for (const std::string command : {"check", "export -o -", "render -o a.png", "view"}) {
    const std::string line = "isomarch " + command + " --allow-read data scene/a.lua";
    Surroundings no_display{{{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"ISOMARCH_ALLOW_READ", ":none:"}}};
    EXPECT_THAT(run(line, no_display), Fails(1, "--allow-read '" + fs::canonical("maps").string() + "'")) << command;
    EXPECT_THAT(run(line + " --allow-read maps", no_display), Succeeds()) << command;
    no_display.environment["ISOMARCH_ALLOW_READ"] = "none:" + fs::absolute("maps").string();
    EXPECT_THAT(run(line, no_display), Succeeds()) << command;
  }
  EXPECT_THAT(run("isomarch check scene/a.lua --allow-read none"), Fails(2, R"("none" is no folder)"));
}

TEST_F(AllowRead, ExportSaysWhatItsFileNeeds) {
  EXPECT_THAT(run("isomarch export scene/a.lua --allow-read . -o out/a.json"), Fails(0, "add --allow-read"));
  EXPECT_THAT(run("isomarch check out/a.json --allow-read maps"), Succeeds());
  EXPECT_EQ(run("isomarch export scene/a.lua --allow-read . -o a.json").err, "");
  EXPECT_THAT(run("isomarch check a.json"), Succeeds());
}

}  // namespace
}  // namespace isomarch
