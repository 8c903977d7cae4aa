#include "scene/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace isomarch {
namespace {

constexpr size_t longest_quote = 60;

/// Insertions, deletions, replacements and swaps of neighbours, whatever the letter case.
size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](size_t i, size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i])) == std::tolower(static_cast<unsigned char>(b[j]));
  };
  std::vector cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& best = cost[i][j] = i + j;
      if (i > 0 && j > 0)
        best = std::min({cost[i - 1][j - 1] + (same(i - 1, j - 1) ? 0 : 1), cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) best = std::min(best, cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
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
