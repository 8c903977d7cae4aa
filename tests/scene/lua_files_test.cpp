#include "scene/assets/resolver.hpp"
#include "scene/scene.hpp"
#include "tests/scene/script_support.hpp"

#include <unistd.h>

#include <fstream>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

class LuaFiles : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(root); }

  fs::path write(const fs::path& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  /// An image of one pixel, whose red is `red`.
  fs::path write_sky(const fs::path& name, int red) const {
    return write(name, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" +
                           std::string{static_cast<char>(red), '\x80', '\x80', '\x88'});
  }

  static int red_of(const ScenePtr& scene) { return static_cast<int>(scene->lighting.environment.image->pixels[0].r); }

  const fs::path root = fs::temp_directory_path() / ("isomarch-files-" + std::to_string(getpid()));
  const fs::path folder = root / "scène 1";
};

TEST_F(LuaFiles, ReadsModulesAndDataBelowTheScene) {
  const std::vector<fs::path> expected{
      write("Main.LUA",
            "\xEF\xBB\xBF-- saved on Windows\r\nassert(require 'lib.parts' == require 'lib/parts')\r\n"
            "return { require 'lib.parts', read_json('box.json') }\r\n"),
      write("lib/parts.lua", "return { sphere { radius = read_csv('data.csv')[2].r * require 'two' } }"),
      write("lib/data.csv", "name;r\r\na;1\r\nb;1,5\r\n"),
      folder / "lib/two.lua",
      write("two.lua", "return 2"),
      write("box.json", R"({"type": "box", "size": [1, 2, 3]})")};
  const Source source = read_source(expected[0]);
  const Value objects = (*source.document)["objects"];
  std::vector<fs::path> used{expected[0]};
  for (const SceneInput& input : source.resolver->inputs()) used.push_back(input.path);
  EXPECT_EQ(objects[0].table()["radius"].number(), 3);
  EXPECT_EQ(objects[1].table()["size"].vec3(), Vec3(1, 2, 3));
  EXPECT_EQ(used, expected);
}

TEST_F(LuaFiles, AScenesFolderMayBeRelative) {
  write("lib/a.lua", "return require 'b'");
  write("lib/b.lua", "return box {}");
  const fs::path scene = fs::relative(write("main.lua", "return require 'lib.a'"));
  EXPECT_EQ(read_source(scene).document->leaves, 1);
}

TEST_F(LuaFiles, ErrorsNameTheFileThatHasThem) {
  write("typo.lua", "\nreturn box { sise = 1 }");
  write("syntax.lua", "\n\nlocal = 1");
  write("loop.lua", "require 'loop'");
  write("twice.json", "\n{\"a\": 1, \"a\": 2}");
  write("bytecode.lua", "\x1bLuaT");
  expect_refusals({{"require 'typo'", "scène 1/typo.lua:2: box.sise"},
                   {"require 'syntax'", "scène 1/syntax.lua:3: "},
                   {"require 'loop'", "requires itself"},
                   {"require 'bytecode'", "binary chunk"},
                   {"read_json 'twice.json'", "twice.json:2: duplicate key"},
                   {"read_csv('a.csv', { decimals = ',' })", "did you mean \"decimal\""},
                   {"\nread_csv 'none.csv'", "a.lua:2: cannot read \"none.csv\""}},
                  {}, folder / "a.lua");
}

TEST_F(LuaFiles, AWrongColumnIsNoEmptyCell) {
  write("a.csv", "X,radius\n1,\n");
  expect_refusals({{"local row = read_csv('a.csv')[1] assert(row.x == 1 and row.radius == nil)\nreturn row.radus",
                    R"(a.lua:2: the CSV file has no column "radus"; did you mean "radius"?)"}},
                  {}, folder / "a.lua");
}

TEST_F(LuaFiles, NothingOutsideTheFolderIsRead) {
  const fs::path secret = write("../secret.json", "1");
  write("../secret.lua", "return {}");
  write("../scène 1 copy/secret.json", "1");
  fs::create_symlink(secret, folder / "link.json");
  fs::create_directory_symlink(root, folder / "up");
  for (const std::string& script : std::vector<std::string>{
           "read_json '../secret.json'", "read_csv 'x/../../secret.json'", "read_json '" + secret.string() + "'",
           "read_json '../scène 1 copy/secret.json'", "read_json 'link.json'", "read_csv 'up/secret.json'",
           "require '../secret'", "require 'up.secret'", "read_json 'link.json\\0.txt'"}) {
    expect_refusals({{script, "outside the scene's folder"}}, {}, folder / "a.lua");
  }
}

TEST_F(LuaFiles, ALinkToNothingOutsideIsRefusedLikeAnyOther) {
  fs::create_directories(folder);
  fs::create_symlink(root / "none.json", folder / "dangling.json");
  fs::create_symlink("loop.json", folder / "loop.json");
  expect_refusals({{"read_json 'dangling.json'", "outside the scene's folder"}, {"read_json 'loop.json'", "loop"}}, {},
                  folder / "a.lua");
}

TEST_F(LuaFiles, AnImageOutsideNeedsItsFolderAllowed) {
  const fs::path sky = write_sky("../my maps/sky.hdr", 100);
  fs::create_symlink(sky, folder / "link.hdr");
  const std::string option = "add --allow-read '" + fs::canonical(sky).parent_path().string() + "'";
  for (const std::string& name : std::vector<std::string>{"../my maps/sky.hdr", fs::canonical(sky), "link.hdr"}) {
    for (const fs::path& scene : {write("a.lua", "return { environment = { image = '" + name + "' } }"),
                                  write("a.json", R"({"environment": {"image": ")" + name + "\"}}")}) {
      EXPECT_THAT([&] { load_scene(scene, {.allowed_folders = {root / "my"}}); },
                  testing::ThrowsMessage<SceneError>(testing::EndsWith(option)));
      EXPECT_EQ(red_of(load_scene(scene, {.allowed_folders = {root / "my maps/"}})), 100);
    }
  }
}

TEST_F(LuaFiles, AnAllowedLibraryFindsItsOwnFiles) {
  write("../library/bolt.lua", "return sphere { radius = read_json('size.json') * require 'two' }");
  write("../library/two.lua", "return 2");
  write("../library/size.json", "3");
  for (const std::string& name : {std::string("../library/bolt"), (root / "library/bolt").string()}) {
    const Source source = read_source(write("a.lua", "return require '" + name + "'"), {.allowed_folders = {root}});
    EXPECT_EQ((*source.document)["objects"][0].table()["radius"].number(), 6);
  }
}

TEST_F(LuaFiles, AnImageIsBesideTheFileThatNamesItOrElseTheScene) {
  write_sky("sky.hdr", 50);
  write("lib/sky.lua", "return { image = 'sky.hdr' }");
  write("lib/sky.json", R"({"image": "sky.hdr"})");
  for (const std::string call : {"require 'lib.sky'", "read_json 'lib/sky.json'"}) {
    const fs::path scene = write("a.lua", "return { environment = " + call + " }");
    EXPECT_EQ(red_of(load_scene(scene)), 50) << call;
    const fs::path beside = write_sky("lib/sky.hdr", 100);
    EXPECT_EQ(red_of(load_scene(scene)), 100) << call;
    fs::remove(beside);
  }
}

}  // namespace
}  // namespace isomarch
