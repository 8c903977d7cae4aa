#include "scene/document/error.hpp"

#include "scene/document/printable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace isomarch {
namespace {

constexpr size_t longest_quote = 60;
constexpr size_t longest_list = 640;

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

/// The part of a name that is compared. The dashes that all options share make none of them more alike.
std::string_view stem(std::string_view name) {
  return name.substr(std::min(name.find_first_not_of('-'), name.size()), longest_quote);
}

/// Whether two names `distance` apart differ by a slip of the hand, or by being cut short.
bool may_mean(std::string_view word, std::string_view name, size_t distance) {
  const size_t longer = std::max(word.size(), name.size());
  const size_t shorter = std::min(word.size(), name.size());
  if (distance == 1 && longer < 6 && shorter > 0 && word.substr(1) == name.substr(1)) return false;  // "cube", "tube"
  if (distance <= std::min<size_t>(longer / 3, 2)) return true;
  const size_t least_prefix = word.size() < name.size() ? 1 : 3;  // Any word may happen to start with "x" or "pi".
  return shorter >= least_prefix && edit_distance(word.substr(0, shorter), name.substr(0, shorter)) == 0;
}

struct Candidate {
  size_t distance;
  std::string_view name;
};

std::vector<Candidate> nearest_first(std::string_view word, const std::vector<std::string_view>& names) {
  std::vector<Candidate> ranked;
  ranked.reserve(names.size());
  for (const std::string_view name : names) ranked.push_back({edit_distance(stem(word), stem(name)), name});
  std::ranges::stable_sort(ranked, {}, &Candidate::distance);
  return ranked;
}

std::string shortened(std::string_view text) {
  return printable_name(start_of(text, longest_quote)) + (text.size() > longest_quote ? "..." : "");
}

}  // namespace

std::string to_string(const Place& place) {
  const std::string file = place.file ? *place.file : "scene";
  return place.line > 0 ? fmt::format("{}:{}", file, place.line) : file;
}

SceneError::SceneError(const Place& place, const std::string& cause)
    : std::runtime_error(printable_name(to_string(place)) + ": " + printable(cause)) {}

SceneError SceneError::with_note(const std::string& note) const { return SceneError(what() + printable(note)); }

std::string guess(std::string_view word, const std::vector<std::string_view>& candidates) {
  for (const auto& [distance, name] : nearest_first(word, candidates)) {
    if (may_mean(stem(word), stem(name), distance)) return fmt::format("; did you mean {}?", quote(name));
  }
  return {};
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (std::string close = guess(word, candidates); !close.empty() || candidates.empty()) return close;
  std::vector<std::string> listed;
  size_t length = 0;
  for (const Candidate& candidate : nearest_first(word, candidates)) {
    std::string name = shortened(candidate.name);
    length += name.size() + 2;
    if (length > longest_list) break;
    listed.push_back(std::move(name));
  }
  std::ranges::sort(listed);
  const size_t rest = candidates.size() - listed.size();
  return fmt::format("; the choices are {}{}", fmt::join(listed, ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::string quote(std::string_view text) { return '"' + shortened(text) + '"'; }

}  // namespace isomarch
