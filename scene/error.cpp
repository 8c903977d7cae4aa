#include "scene/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace isomarch {
namespace {

constexpr size_t longest_quote = 60;

size_t edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string to_string(const Place& place) {
  const std::string file = place.file ? *place.file : "scene";
  return place.line > 0 ? fmt::format("{}:{}", file, place.line) : file;
}

SceneError::SceneError(const Place& place, const std::string& cause)
    : std::runtime_error(to_string(place) + ": " + cause) {}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (candidates.empty()) return {};
  const auto distance = [&](std::string_view candidate) {
    return edit_distance(word.substr(0, longest_quote), candidate.substr(0, longest_quote));
  };
  return fmt::format("; did you mean {}?", quote(std::ranges::min(candidates, {}, distance)));
}

std::string quote(std::string_view text) {
  std::string shown(text.substr(0, longest_quote));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return fmt::format("\"{}{}\"", shown, text.size() > longest_quote ? "..." : "");
}

}  // namespace isomarch
