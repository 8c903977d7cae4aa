#include "scene/read/csv_reader.hpp"
#include "scene/write/json_writer.hpp"

#include <gmock/gmock.h>

namespace isomarch {
namespace {

/// The rows as JSON, or the error.
std::string read(const std::string& text, const CsvOptions& options = {}) {
  std::string rows;
  try {
    parse_csv(text, "a.csv", options, [&](const Value& row) { rows += to_json_line(row); });
  } catch (const SceneError& error) {
    return error.what();
  }
  return rows;
}

TEST(Csv, SpreadsheetsSpellingsReadAlike) {
  for (const char* text : {
           "name,x\nC,1.5\nO,-2000\n",
           "name,x\r\nC,1.5\r\nO,-2000",
           "name,x\rC,1.5\rO,-2E+03\r",
           "name;x\nC;1,5\nO;-2.000\n",
           "name;x\nC;1.5\nO;-2000\n",
           "name\tx\nC\t1,5\nO\t\u22122\u00a0000\n",
           "sep=;\nname;x\nC;1,5\nO;-2000\n",
           "\"name\",\"x\"\n\"C\",\"1,5\"\n\"O\",\"-2000\"\n",
           "name, x\n C , +1.5\nO, \"-2,000.00\"\n",
           "\nname,x,\n,,\nC,1.5,\n\nO,-2000,\n,,\n",
           "Atoms,\n\nname,x\nC,1.5\nO,-2000\n",
       }) {
    EXPECT_EQ(read(text), R"({ "name": "C", "x": 1.5 }{ "name": "O", "x": -2000 })") << text;
  }
}

TEST(Csv, KeepsTextAndGaps) {
  EXPECT_EQ(read("a,b,c\n\"x, \"\"y\"\"\r\nz\",,nan\n"), R"({ "a": "x, \"y\"\nz", "b": null, "c": "nan" })");
  EXPECT_EQ(read("1,2.125\n3,4\n"), "[1, 2.125][3, 4]");
  EXPECT_EQ(read("a,b\n", {.header = false}), R"(["a", "b"])");
  EXPECT_EQ(read("a;b\n1,234;2\n", {.decimal = ','}), R"({ "a": 1.234, "b": 2 })");
  EXPECT_EQ(read("r\n1,5\n2\n"), R"({ "r": 1.5 }{ "r": 2 })");
  EXPECT_EQ(read(""), "");
}

TEST(Csv, DoubtIsRefusedWithItsCause) {
  using testing::HasSubstr;
  EXPECT_THAT(read("a;b\n1,234;2\n"), HasSubstr(R"(a.csv:2: "1,234" may have a decimal mark or a thousands mark)"));
  EXPECT_THAT(read("a;b\n1.5;2\n1,5;2\n"), HasSubstr(R"(a.csv:3: "1,5" has a decimal comma, but "1.5" on line 2)"));
  EXPECT_THAT(read("a,b\n1,5,2,5\n"), HasSubstr("a.csv:2: this row has 4 cells and the header has 2"));
  EXPECT_THAT(read("a,b\n1,\"2\n"), HasSubstr("a.csv:2: a quote is never closed"));
  EXPECT_THAT(read("a,a\n1,2\n"), HasSubstr("two columns are named"));
}

}  // namespace
}  // namespace isomarch
