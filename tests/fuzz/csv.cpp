#include "scene/read/csv_reader.hpp"
#include "tests/fuzz/support.hpp"

void isomarch::fuzz(const std::string& input) {
  const std::vector<CsvOptions> choices{{}, {.header = false, .decimal = ','}, {.header = true, .separator = '\t'}};
  parse_csv(input, "a.csv", choices[input.size() % choices.size()], [](const Value& row) { to_json_line(row); });
}
