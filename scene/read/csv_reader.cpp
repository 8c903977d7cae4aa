#include "scene/read/csv_reader.hpp"

#include "scene/document/limits.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace isomarch {
namespace {

constexpr size_t sampled_rows = 50;

struct Row {
  std::vector<std::string> cells;
  int line = 0;

  size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
};

/// Splits text into rows as RFC 4180 says, with any line ending. Empty rows and spaces around cells are dropped.
class RowReader {
 public:
  RowReader(std::string_view text, char separator, Place start)
      : rest_(text), separator_(separator), at_(std::move(start)) {}

  bool next(Row& row) {
    while (!rest_.empty()) {
      row.cells.clear();
      row.line = at_.line;
      do {
        if (row.cells.size() == limits::csv_columns)
          throw SceneError(at_, fmt::format("the limit is {} columns", limits::csv_columns));
        row.cells.push_back(cell());
      } while (skip(separator_));
      skip('\r');
      skip('\n');
      ++at_.line;
      if (row.filled() > 0) return true;
    }
    return false;
  }

 private:
  bool skip(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_until(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string cell() {
    const char stops[] = {separator_, '\r', '\n', 0};
    while (skip(' ')) {
    }
    if (!skip('"')) return std::string(trimmed(take_until(stops)));
    std::string text(take_until("\""));
    for (; rest_.starts_with("\"\""); text += take_until("\"")) {
      text += '"';
      rest_.remove_prefix(2);
    }
    if (!skip('"')) throw SceneError(at_, "a quote is never closed");
    at_.line += static_cast<int>(std::ranges::count(text, '\n'));
    if (!trimmed(take_until(stops)).empty()) throw SceneError(at_, "text follows a closing quote");
    std::erase(text, '\r');
    return std::string(trimmed(text));
  }

  std::string_view rest_;
  char separator_;
  Place at_;
};

/// The separator that cuts most of the first rows into the same number of cells. A comma loses a tie, since it may
/// be a decimal mark.
char find_separator(std::string_view text, const Place& start) {
  char best = ',';
  int best_rows = 0;
  for (const char candidate : {'\t', ';', '|', ','}) {
    std::map<size_t, int> widths;
    RowReader rows(text, candidate, start);
    Row row;
    try {
      for (size_t i = 0; i < sampled_rows && rows.next(row); ++i) ++widths[row.cells.size()];
    } catch (const SceneError&) {  // The rows so far count. If this is the separator, the fault is reported later.
    }
    widths.erase(1);
    for (const auto& [width, count] : widths) {
      if (count > best_rows) std::tie(best, best_rows) = std::pair(candidate, count);
    }
  }
  return best;
}

/// `cell` as a number with the mark `decimal`. The other mark, a space or an apostrophe may group thousands.
std::optional<double> read_number(std::string cell, char decimal) {
  for (const auto& [typeset, plain] : {std::pair{"\u2212", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2019", "'"}}) {
    const std::string_view sign = typeset;
    // No number has more such signs than this.
    for (size_t at = 0, i = 0; i < 8 && (at = cell.find(sign, at)) != std::string::npos; ++i)
      cell.replace(at, sign.size(), plain);
  }
  const size_t first = cell.find_first_not_of("+-");
  const size_t group = cell.find_first_of(decimal == '.' ? ", '" : ". '");
  if (group != std::string::npos) {
    const char mark = cell[group];
    const size_t end = std::min(cell.find(decimal), cell.size());
    if (group > end || group == first || group - first > 3 || cell[first] == '0' || (end - group) % 4 != 0) return {};
    for (size_t i = group; i < cell.size(); ++i) {
      const bool is_due = i < end && (i - group) % 4 == 0;
      if (is_due ? cell[i] != mark : i != end && (cell[i] < '0' || cell[i] > '9')) return {};
    }
    std::erase(cell, mark);
  }
  std::ranges::replace(cell, decimal, '.');
  return parse_number(cell);
}

bool is_numeric(const std::string& cell) { return read_number(cell, '.') || read_number(cell, ','); }

/// One name above lines such as "1,5", whose commas therefore separate nothing.
bool is_column_of_numbers(std::string_view text) {
  if (text.find_first_of(",;|\t\"") < text.find_first_of("\r\n")) return false;
  if (text.find_first_of(";|\t\"") != std::string_view::npos || text.find(',') == std::string_view::npos) return false;
  RowReader lines(text, ';', {});
  Row line;
  if (!lines.next(line) || line.line > 1 || is_numeric(line.cells[0])) return false;
  while (lines.next(line)) {
    if (!is_numeric(line.cells[0])) return false;
  }
  return true;
}

/// The mark that the file's numbers prove. "1,234" proves nothing.
char find_decimal(RowReader rows, char separator, const Place& file) {
  struct Example {
    std::string cell;
    int line;
  };
  std::optional<Example> point, comma, doubtful;
  for (Row row; rows.next(row);) {
    for (const std::string& cell : row.cells) {
      if (cell.find_first_of(".,") == std::string::npos) continue;
      const bool with_point = read_number(cell, '.').has_value();
      const bool with_comma = read_number(cell, ',').has_value();
      if (!with_point && !with_comma) continue;
      // Programs write "1.234" for a fraction; only the spreadsheets that separate with semicolons may mean 1234.
      const bool is_plain = separator != ';' && cell.find(',') == std::string::npos;
      if (with_point && with_comma && is_plain) continue;
      std::optional<Example>& kind = with_point && with_comma ? doubtful : with_point ? point : comma;
      if (!kind) kind = {cell, row.line};
    }
  }
  const std::string remedy = R"(give read_csv { decimal = "," } or { decimal = "." })";
  if (point && comma) {
    throw SceneError({file.file, comma->line},
                     fmt::format("{} has a decimal comma, but {} on line {} has a point; {}", quote(comma->cell),
                                 quote(point->cell), point->line, remedy));
  }
  if (doubtful && !point && !comma) {
    throw SceneError({file.file, doubtful->line},
                     fmt::format("{} may have a decimal mark or a thousands mark; {}", quote(doubtful->cell), remedy));
  }
  return comma ? ',' : '.';
}

/// Skips titles: rows at the top with one cell of text, above a wider table.
void skip_titles(RowReader& rows) {
  RowReader ahead = rows;
  Row row;
  for (size_t i = 0; i < sampled_rows; ++i) {
    const RowReader before = ahead;
    if (!ahead.next(row) || (row.filled() == 1 && std::ranges::any_of(row.cells, is_numeric))) return;
    if (row.filled() == 1) continue;
    // Above numbers, the last such row may be a header that leaves a column unnamed.
    if (std::ranges::none_of(row.cells, is_numeric)) rows = before;
    return;
  }
}

void check_header(const Row& header, const Place& place) {
  std::set<std::string_view> seen;
  for (const std::string& name : header.cells) {
    if (!name.empty() && !seen.insert(name).second) throw SceneError(place, "two columns are named " + quote(name));
  }
}

}  // namespace

std::vector<std::string> parse_csv(std::string_view text, const std::string& file_name, const CsvOptions& options,
                                   const std::function<void(const Value&, const Place&)>& take) {
  Place start{std::make_shared<std::string>(file_name), 1};
  std::optional<char> separator = options.separator;
  if (text.starts_with("sep=") && text.find_first_of("\r\n") == 5) {  // Excel's hint.
    separator = separator.value_or(text[4]);
    text.remove_prefix(5);
  }
  if (!separator) separator = is_column_of_numbers(text) ? ';' : find_separator(text, start);
  RowReader rows(text, *separator, start);
  if (options.header != false) skip_titles(rows);

  Row header;
  if (RowReader below = rows;
      below.next(header) && options.header.value_or(std::ranges::none_of(header.cells, is_numeric))) {
    check_header(header, {start.file, header.line});
    rows = below;
  } else {
    header.cells.clear();
  }
  const char decimal = options.decimal ? *options.decimal : find_decimal(rows, *separator, start);
  const auto value_of = [&](const std::string& cell) {
    const std::optional<double> number = read_number(cell, decimal);
    return number ? Value(*number) : cell.empty() ? Value() : Value(cell);
  };

  for (Row row; rows.next(row);) {
    const Place place{start.file, row.line};
    while (row.cells.back().empty()) row.cells.pop_back();
    if (header.cells.empty()) {
      List items(row.cells.size());
      std::ranges::transform(row.cells, items.begin(), value_of);
      take(std::move(items), place);
      continue;
    }
    if (row.cells.size() > header.cells.size()) {
      throw SceneError(
          place,
          fmt::format("this row has {} cells and the header has {}; a cell with {} in it needs quotes",
                      row.cells.size(), header.cells.size(), *separator == '\t' ? "a tab" : quote({&*separator, 1})));
    }
    const auto table = std::make_shared<Table>(std::vector<Member>{}, place);
    for (size_t i = 0; i < row.cells.size(); ++i) {
      if (!header.cells[i].empty()) table->members.push_back({header.cells[i], value_of(row.cells[i])});
    }
    take(table, place);
  }
  return header.cells;
}

}  // namespace isomarch
