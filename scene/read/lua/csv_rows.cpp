#include "scene/read/lua/csv_rows.hpp"

#include "scene/document/printable.hpp"
#include "scene/read/lua/convert.hpp"

#include <fmt/core.h>

#include <array>

namespace isomarch::lua {
namespace {

constexpr size_t texts_kept = 16;
constexpr size_t longest_text_kept = 100;  // More than a message quotes.
constexpr int frames_searched = 20;

std::string shown(const Value& cell) {
  return cell.is_number() ? fmt::format("{}", cell.number()) : cell.is_text() ? quote(cell.text()) : "empty";
}

/// Whether `message` gives `cell` as the value that it refuses.
bool quotes(std::string_view message, const Value& cell) {
  if (cell.is_null()) return false;
  const std::string text = shown(cell);
  const auto has = [&](const std::string& words) { return message.find(words) != std::string_view::npos; };
  return message.ends_with(" got " + text) || has(" got " + text + ";") || has(": " + text + " is ");
}

bool may_concern_a_missing_number(std::string_view message) {
  if (message.find("the choices are") != std::string_view::npos) return false;
  return std::ranges::any_of(std::array{"nil", "string", "three numbers", "got a list"},
                             [&](const char* word) { return message.find(word) != std::string_view::npos; });
}

/// The cells of the row on top of the stack, by name or number. It allocates nothing in Lua, which could not raise an
/// error any more.
std::map<std::string, Value> cells_on_top(lua_State* state) {
  std::map<std::string, Value> cells;
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
    const bool named = lua_type(state, -2) == LUA_TSTRING;
    Value& cell = cells[named ? std::string(text_at(state, -2)) : std::to_string(lua_tointeger(state, -2))];
    if (lua_type(state, -1) == LUA_TNUMBER) cell = lua_tonumber(state, -1);
    if (lua_type(state, -1) == LUA_TSTRING) cell = std::string(text_at(state, -1));
  }
  return cells;
}

}  // namespace

void CsvRows::Column::add(const Value& value, size_t row, int line) {
  if (value.is_null()) return;
  if (rows_before_gap == row) ++rows_before_gap;
  if (value.is_number()) {
    if (numbers == 0 || value.number() < least.value.number()) least = {value, line};
    if (numbers == 0 || value.number() > greatest.value.number()) greatest = {value, line};
    ++numbers;
    return;
  }
  ++texts;
  const std::string_view text = start_of(value.text(), longest_text_kept);
  const auto is_same = [&](const Cell& cell) { return cell.value.text() == text; };
  if (first_texts.size() < texts_kept && std::ranges::none_of(first_texts, is_same)) {
    first_texts.push_back({std::string(text), line});
  }
}

void CsvRows::push(lua_State* state, const Value& row, const Place& place) {
  push_value(state, row);
  File& file = files_[*place.file];
  if (!file.rows.empty() && place.line <= file.rows.back().line) file = {};  // It is being read again.
  const size_t cells = row.is_table() ? row.table().members.size() : row.size();
  for (size_t i = 0; i < cells; ++i) {
    if (i == file.columns.size()) file.columns.push_back({row.is_table() ? row.table().members[i].key : ""});
    file.columns[i].add(row.is_table() ? row.table().members[i].value : row[i], file.rows.size(), place.line);
  }
  file.rows.push_back({Script::birth_order(state, -1), place.line});
}

/// Keeps the likeliest cause of one error, and the first of equals.
class CsvRows::Search {
 public:
  explicit Search(std::string_view message) : message_(message), lacks_number_(may_concern_a_missing_number(message)) {}

  /// The table on top of the stack, which a variable held, if it is a row of `file`.
  void consider_row(lua_State* state, const std::string& name, const File& file) {
    const uint32_t order = Script::birth_order(state, -1);
    const auto row = std::ranges::lower_bound(file.rows, order, {}, &Row::birth_order);
    if (row == file.rows.end() || row->birth_order != order) return;
    offer(Evidence::HeldRow, fmt::format("at {}, row {}", name, row->line));
    std::map<std::string, Value> cells = cells_on_top(state);
    for (size_t i = 0; i < file.columns.size(); ++i) {
      const Column& column = file.columns[i];
      consider_cell(name, file, i, {cells[column.name.empty() ? std::to_string(i + 1) : column.name], row->line}, true);
    }
  }

  void consider_outliers(const std::string& name, const File& file) {
    for (size_t i = 0; i < file.columns.size(); ++i) {
      const Column& column = file.columns[i];
      std::vector<Cell> cells = column.first_texts;
      if (column.numbers > 0) cells.insert(cells.end(), {column.least, column.greatest});
      if (column.rows_before_gap < file.rows.size()) cells.push_back({{}, file.rows[column.rows_before_gap].line});
      for (const Cell& cell : cells) consider_cell(name, file, i, cell, false);
    }
  }

  std::string note() const { return best_ == Evidence::None ? "" : fmt::format(" ({})", printable_name(place_)); }

 private:
  /// From weak to strong. A gap or a text counts only among numbers, and where the error may be of its making.
  enum class Evidence { None, Gap, Text, Quoted, HeldRow, HeldGap, HeldText, HeldQuoted };

  void consider_cell(const std::string& name, const File& file, size_t index, const Cell& cell, bool held) {
    using enum Evidence;
    const Column& column = file.columns[index];
    const bool is_quoted = quotes(message_, cell.value);
    if (!is_quoted && (cell.value.is_number() || !column.is_numeric() || !lacks_number_)) return;
    const Evidence if_held = is_quoted ? HeldQuoted : cell.value.is_text() ? HeldText : HeldGap;
    const Evidence otherwise = is_quoted ? Quoted : cell.value.is_text() ? Text : Gap;
    offer(held ? if_held : otherwise,
          fmt::format("{}{}, row {}, column {}: {}", held ? "" : "perhaps from ", name, cell.line,
                      column.name.empty() ? std::to_string(index + 1) : quote(column.name), shown(cell.value)));
  }

  void offer(Evidence evidence, std::string place) {
    if (evidence <= best_) return;
    best_ = evidence;
    place_ = std::move(place);
  }

  std::string_view message_;
  bool lacks_number_;
  Evidence best_ = Evidence::None;
  std::string place_;
};

std::string CsvRows::blame(lua_State* failed, std::string_view message) const {
  if (files_.empty() || lua_checkstack(failed, 4) == 0) return {};
  Search search(message);
  lua_Debug frame;
  for (int level = 0; level < frames_searched && lua_getstack(failed, level, &frame) != 0; ++level) {
    int variables = 0;
    for (; variables < UINT8_MAX && lua_getlocal(failed, &frame, variables + 1) != nullptr; ++variables)
      lua_pop(failed, 1);
    for (int i = variables; i > 0; --i) {  // The innermost first.
      lua_getlocal(failed, &frame, i);
      for (const auto& [name, file] : files_) {
        if (lua_istable(failed, -1)) search.consider_row(failed, name, file);
      }
      lua_pop(failed, 1);
    }
  }
  for (const auto& [name, file] : files_) search.consider_outliers(name, file);
  return search.note();
}

}  // namespace isomarch::lua
