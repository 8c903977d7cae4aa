#pragma once

#include "scene/document/value.hpp"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <map>

namespace isomarch::lua {

/// Where a script's CSV rows came from. A cell is a plain number, text or `nil`, and is found bad only when some
/// expression or node cannot use it; this leads from that error back to the file.
class CsvRows {
 public:
  /// Pushes `row` as a table, and notes its place. Rows come in the order of their file.
  void push(lua_State* state, const Value& row, const Place& place);

  /// A note for the error `message`, at which `failed` has stopped: ` (a.csv, row 7, column "x": "n/a")`, or empty.
  std::string blame(lua_State* failed, std::string_view message) const;

 private:
  struct Row {
    uint32_t birth_order;
    int line;
  };
  struct Cell {
    Value value;
    int line = 0;
  };
  /// Keeps only the cells that stand out, since the script may have dropped the rows by the time that it fails.
  struct Column {
    std::string name;  // Empty without a header.
    size_t numbers = 0;
    size_t texts = 0;
    size_t rows_before_gap = 0;
    Cell least{}, greatest{};
    std::vector<Cell> first_texts{};

    void add(const Value& value, size_t row, int line);
    bool is_numeric() const { return numbers > 0 && numbers >= texts; }
  };
  struct File {
    std::vector<Row> rows;
    std::vector<Column> columns;
  };
  class Search;

  std::map<std::string, File> files_;
};

}  // namespace isomarch::lua
