#include "scene/document/printable.hpp"
#include "tests/scene/script_support.hpp"
#include "tests/system/scratch.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

using namespace std::string_literals;
using testing::EndsWith;
using testing::HasSubstr;

TEST(Printable, SpellsOutWhatCouldDriveATerminal) {
  const std::map<std::string, std::string> spellings{
      {"é 球 🙂\tand\na line", "é 球 🙂\tand\na line"},
      {"\0\a\r\x1b[2J\x7f"s, R"(\x00\x07\x0d\x1b[2J\x7f)"},
      {"\u0080\u009b\u009f\u00a0", "\\u0080\\u009b\\u009f\u00a0"},
      {"\u202e \u202c\u2066 \u2069", R"(\u202e \u202c\u2066 \u2069)"},
      {"caf\xe9 \x9b \xe7\x90", R"(caf\xe9 \x9b \xe7\x90)"},
      {"\xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80",
       R"(\xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80)"},  // Overlong, and no characters.
  };
  for (const auto& [text, shown] : spellings) {
    EXPECT_EQ(printable(text), shown);
    EXPECT_EQ(printable(shown), shown);
  }
  EXPECT_EQ(printable_name("a\nb"), R"(a\x0ab)");
  EXPECT_EQ(printable_json("[\n\"é\x7f\u009b\"]"), "[\n\"é\\u007f\\u009b\"]");
}

TEST(Printable, NoCharacterIsCutInTwo) {
  EXPECT_EQ(start_of("a🙂b", 4), "a");
  EXPECT_EQ(start_of("a🙂b", 5), "a🙂");
  EXPECT_EQ(quote(std::string(59, 'a') + "é"), '"' + std::string(59, 'a') + "...\"");
  EXPECT_THAT(script_error("error('a' .. ('é'):rep(2000), 0)"), EndsWith("éé"));
  EXPECT_THAT(script_error("formula { expression = 'x a球球球球' }"), EndsWith("\"a球球球\""));
  const std::string long_name = "球球球球球球球球球球球球球球球球球球球球球球球.lua";
  EXPECT_EQ(script_error("\nerror('mine')", {}, long_name), long_name + ":2: mine");
}

TEST(Printable, ErrorsAreSo) {
  expect_refusals(
      {{R"(error '\u{9b}\0.')", R"(\u009b\x00.)"}, {R"(box { ['\u{9b}'] = 1 })", R"(box.\u009b: unknown)"}});
  EXPECT_THAT(script_error("", {}, "\x1b\n.lua"), HasSubstr(R"(\x1b\x0a.lua: )"));
}

TEST(Suggestion, IsCloseOrAPrefix) {
  const std::vector<std::string_view> names{"color", "cos", "max", "position", "pi", "x", "--seed"};
  const std::map<std::string, std::string> meant{{"colour", "color"},  {"COLOR", "color"}, {"mxa", "max"},
                                                 {"posi", "position"}, {"maximum", "max"}, {"--sed", "--seed"}};
  for (const auto& [word, name] : meant) EXPECT_EQ(suggestion(word, names), "; did you mean \"" + name + "\"?");
  for (const char* word : {"sheen", "mod", "w", "pipe", "wax", "--step", ""}) {
    EXPECT_EQ(suggestion(word, names), "; the choices are --seed, color, cos, max, pi, position, x") << word;
  }
  expect_refusals({{"box { material = { fluffiness = 1 } }", "in material; the choices are "},
                   {"formula { expression = 'wobble(x)' }", "\"wobble\"; the choices are abs, "},
                   {"return teapot {}", "\"teapot\"; the choices are "}});
  EXPECT_THAT(script_error("return { render = { mode = 'fast' } }"), EndsWith("got \"fast\""));
}

TEST(Suggestion, ListsOnlyTheNearestOfMany) {
  std::vector<std::string> names(1000);
  for (size_t i = 0; i < names.size(); ++i) names[i] = fmt::format("column{}", i);
  names.emplace_back("weird");
  const std::string text = suggestion("width", {names.begin(), names.end()});
  EXPECT_LT(text.size(), 700);
  EXPECT_THAT(text, testing::ContainsRegex(", weird and 9[0-9][0-9] more$"));
}

using BadCell = ScratchTest;

TEST_F(BadCell, IsNamedWhereverItIsUsed) {
  for (const auto& [cell, shown] : {std::pair{"n/a", "\"n/a\""}, {"", "empty"}}) {
    put("a.csv", fmt::format("name,x,r\nC,1,1\n\nO,{},1\nN,3,1\n", cell));
    for (const char* use : {"box { position = { X, 0, 0 } }", "vec3(X, 0, 0)", "box {}:translate(X, 0, 0)",
                            "local _ = X * 2", "local _ = X > 2", "math.abs(X)"}) {
      const auto error_in = [&](const std::string& loop, const std::string& x) {
        std::string body = use;
        return script_error("local rows = read_csv 'a.csv' " + loop + body.replace(body.find('X'), 1, x) + " end", {},
                            "a.lua");
      };
      const std::string place = fmt::format("a.csv, row 4, column \"x\": {})", shown);
      EXPECT_THAT(error_in("for _, row in ipairs(rows) do ", "row.x"), EndsWith("(" + place));
      EXPECT_THAT(error_in("for i = 1, #rows do ", "rows[i].x"), EndsWith("(perhaps from " + place));
    }
  }
}

TEST_F(BadCell, IsNamedOutOfRangeAndWithoutAHeader) {
  put("a.csv", "1,1\n2,-1\n3,2\n");
  const std::string loop = "local all = {} for i, row in ipairs(read_csv 'a.csv') do all[i] = ";
  expect_refusals({{loop + "sphere { radius = row[2] } end", "got -1 (a.csv, row 2, column 2: -1)"},
                   {loop + "sphere { radius = 3 * row[2] } end", "got -3 (at a.csv, row 2)"},
                   {loop + "{ type = 'sphere', radius = row[2] } end return all", "a.csv, row 2, column 2: -1)"}},
                  {}, "a.lua");
  EXPECT_THAT(script_error(loop + "box {} end return sphere { radius = -5 }", {}, "a.lua"), EndsWith("got -5"));
}

}  // namespace
}  // namespace isomarch
