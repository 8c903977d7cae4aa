#include "tests/cli/program.hpp"

#include <regex>

namespace isomarch {
namespace {

using namespace std::string_literals;
using Input = CommandTest;

std::string as_saved_on_windows(const std::string& text) {
  return "\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n");
}

TEST_F(Input, FilesAsPeopleSaveThemGiveTheSamePicture) {
  const std::string clean = run("isomarch render still.lua -o -").out;
  ASSERT_THAT(clean, HasSubstr("PNG"));
  const std::string lua = contents("still.lua");
  const std::string json = run("isomarch export still.lua -o -").out;
  fs::create_directory("mes scènes");
  put("mes scènes/boule é.lua", as_saved_on_windows(lua));
  const std::map<std::string, std::string> scenes{
      {"Windows.LUA", as_saved_on_windows(lua)},
      {"Windows.Json", as_saved_on_windows(json)},
      {"old Mac.lua", "-- a comment\r" + std::regex_replace(lua, std::regex("\n"), "\r")},
      {"old Mac.json", "// a comment\r" + std::regex_replace(json, std::regex("\n"), "\r")},
      {"Latin-1.lua", "-- caf\xE9\n" + lua},
      {"comments.json", "/* caf\xE9\n */ " + std::regex_replace(json, std::regex("\n"), " // a comment\n") + "// end"},
      {"球 $HOME 'a' #1.lua", R"(return require "boule é")"},
  };
  for (const auto& [name, text] : scenes) {
    put("mes scènes/" + name, text);
    const Outcome outcome = run("isomarch render -o - \"mes scènes/" + name + '"');
    EXPECT_TRUE(outcome.out == clean) << name << ": " << outcome;
  }
}

TEST_F(Input, ADecimalCommaLocaleChangesNothing) {
  ASSERT_THAT(run("localedef -i de_DE -f ISO-8859-1 ./de_DE"), Succeeds());
  const Surroundings german{{{"LOCPATH", fs::current_path()}, {"LC_ALL", "de_DE"}}};
  ASSERT_EQ(run("locale decimal_point", german).out, ",\n");
  put("text.lua", R"(return sphere { radius = tonumber("0.5"), name = 0.25 .. ("%.1f"):format(1.5) })");
  EXPECT_THAT(run("isomarch export text.lua -o -", german).out, HasSubstr(R"("name": "0.251.5", "radius": 0.5)"));
  ASSERT_THAT(run("isomarch export still.lua -D radius=0.5 -o still.json", german), Succeeds());
  const std::string clean = run("isomarch render still.lua -D radius=0.5 -o -").out;
  EXPECT_TRUE(run("isomarch render still.lua -D radius=0.5 -o -", german).out == clean);
  EXPECT_TRUE(run("isomarch render still.json -o -", german).out == clean);
}

TEST_F(Input, ABinaryTreeOfUnionsTenThousandDeepLoadsOnEitherSide) {
  std::string left, right, ends;
  for (int i = 0; i < 10'000; ++i) {
    left += R"({"type": "union", "children": [)";
    right += R"({"type": "union", "children": [{"type": "box"}, )";
    ends += R"(, {"type": "box"}]})";
  }
  put("left.json", left + R"({"type": "box"})" + ends);
  put("right.json", right + R"({"type": "box"})" + std::regex_replace(ends, std::regex(", \\{[^}]*\\}"), ""));
  put("read.lua", R"(return read_json "right.json")");
  for (const std::string name : {"left.json", "right.json", "read.lua"}) {
    EXPECT_THAT(run("isomarch check " + name).err, HasSubstr("valid, 10001 shapes"));
  }
}

TEST_F(Input, EachMistakeGetsOneLineWithItsPlaceAndLeavesTheOutputAlone) {
  struct Mistake {
    std::string name, text, message;
  };
  const std::vector<Mistake> mistakes{
      {"a.json", "", "a.json:1: not valid JSON: The document is empty"},
      {"a.lua", "", "a.lua: the script returns nothing"},
      {"a.json", "{\n\"objects\": [{\"ty", "a.json:2: not valid JSON: The file ends too early"},
      {"a.lua", "return {\nsphere {", "a.lua:2: "},
      {"a.json", "\x89PNG\r\n\x1a\n\0\0"s, "a.json: this is a binary or UTF-16 file"},
      {"a.lua", "\xFF\xFEr\0e\0t\0"s, "a.lua: this is a binary or UTF-16 file"},
      {"a.lua", "\x1bLuaT", "a.lua"},
      {"a.txt", "return {}", "a.txt: a scene's name must end in .lua or .json"},
      {"a.json", "{\n\"objets\": []}", R"(objets: unknown key "objets" in document; did you mean "objects"?)"},
      {"a.json", R"({"type": "box", "size": 1, "size": 2})", "a.json:1: size: duplicate key"},
      {"a.json", "{\"objects\": [\r\r{\"type\": \"box\", \"size\": true}]}", "a.json:3: objects[0].size: expected"},
      {"a.lua", "\r\nreturn box { size = 'big' }", "a.lua:2: box.size: expected a number"},
      {"a.lua", "return box { size = -1 }", "a.lua:1: box.size: expected a number above 0, got -1"},
      {"a.lua", "return box {}:scale(0)", "a.lua:1: scale: must not be zero"},
      {"a.lua", "return box { matrix = {{1,0,0,0},{1,0,0,0},{0,0,1,0}} }", "a.lua:1: box.matrix: is singular"},
      {"a.lua", "return box { position = { 0, 1e300, 0 } }", "a.lua:1: box.position[2]: 1e+300 is beyond the limit"},
      {"a.lua", "return box { size = 0 / 0 }", "a.lua:1: box.size: expected a finite number"},
      {"a.json", R"({"type": "box", "size": 1e999})", "a.json:1: "},
      {"a.lua", "return { camera = { position = { 0, 0, 0 } } }", "camera.position: must differ from target"},
      {"a.lua", "return { version = 2, novelty = box {} }", "a.lua:1: the scene has format version 2"},
      {"a.json", R"({"environment": {"image": "sky.hdr"}})", "a.json:1: environment.image: cannot read sky.hdr"},
      {"a.json", R"({"environment": {"image": "skies\noon.hdr"}})", R"(write "/" between folders)"},
      {"a.json", R"({"environment": {"image": "a.json"}})", "it is not an OpenEXR, Radiance, PNG or JPEG picture"},
  };
  put("a.png", "earlier");
  for (const auto& [name, text, message] : mistakes) {
    put(name, text);
    const Outcome outcome = run("isomarch render -o a.png " + name);
    EXPECT_THAT(outcome, Fails(1, message));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome;
    fs::remove(name);
  }
  EXPECT_EQ(contents("a.png"), "earlier");
  EXPECT_THAT(outputs(), ElementsAre("a.png"));
}

TEST_F(Input, NoNameReachesTheTerminalAsControlCodes) {
  const std::string name = "é\x1b[2J\u009b\u200f";
  put(name + ".lua", "return sphere { name = '" + name + "' }");
  for (const std::string& line : {"check " + name + ".lua", "check " + name + ".json", "export -o - " + name + ".lua",
                                  "render still.lua -o " + name + ".png", "render still.lua -o " + name + "/a.png",
                                  "check still.lua -D " + name + "=1", "assemble -o a.png " + name + ".exr",
                                  "bench --size 8x8 " + name + ".lua", "bench --json --size 8x8 " + name + ".lua"}) {
    const Outcome outcome = run("isomarch " + line);
    const std::string shown = outcome.out + outcome.err;
    EXPECT_THAT(shown, HasSubstr(R"([2J\u009b\u200f)")) << line;
    for (const char* code : {"\x1b", "\u009b", "\u200f"}) EXPECT_THAT(shown, Not(HasSubstr(code))) << line;
  }
}

TEST_F(Input, WhatIsNoFileIsRefused) {
  fs::create_directory("folder.lua");
  ASSERT_THAT(run("mkfifo pipe.lua"), Succeeds());
  EXPECT_THAT(run("isomarch check missing.lua"), Fails(1, "missing.lua: cannot read it: No such file"));
  EXPECT_THAT(run("isomarch check folder.lua"), Fails(1, "folder.lua: cannot read it: Is a directory"));
  EXPECT_THAT(run("isomarch check pipe.lua"), Fails(1, "pipe.lua: cannot read it"));
}

}  // namespace
}  // namespace isomarch
