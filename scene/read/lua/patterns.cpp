// Lua's pattern matcher backtracks, for ever on some patterns, and cannot be interrupted. So each search is first
// rehearsed here, under the time limit, along the same paths and without results. Lua's own then takes no longer.
// The patterns are those of the Lua 5.4 manual, section 6.4.1.

#include "app/system/memory.hpp"
#include "scene/read/lua/library.hpp"

#include <cctype>
#include <cstring>

namespace isomarch::lua {
namespace {

constexpr size_t no_match = std::string_view::npos;

/// Whether `c` is in the class `%name`.
bool in_class(unsigned char c, unsigned char name) {
  constexpr std::string_view names = "acdglpsuwxz";
  using Test = int (*)(int);
  constexpr Test is_zero = [](int code) { return code == 0 ? 1 : 0; };
  constexpr Test tests[] = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                            isspace, isupper, isalnum, isxdigit, is_zero};
  const size_t index = names.find(static_cast<char>(std::tolower(name)));
  return index == no_match ? c == name : (tests[index](c) != 0) == (std::islower(name) != 0);
}

/// `item` is one character, ".", "%a" or "[set]".
bool accepts(std::string_view item, unsigned char c) {
  const auto at = [&](size_t i) { return static_cast<unsigned char>(item[i]); };
  if (item[0] == '%') return in_class(c, at(1));
  if (item[0] != '[') return item[0] == '.' || at(0) == c;
  const bool negated = item[1] == '^';
  for (size_t i = negated ? 2 : 1; i + 1 < item.size(); ++i) {
    if (item[i] == '%') {
      if (in_class(c, at(++i))) return !negated;
    } else if (item[i + 1] == '-' && i + 3 < item.size()) {
      if (at(i) <= c && c <= at(i + 2)) return !negated;
      i += 2;
    } else if (at(i) == c) {
      return !negated;
    }
  }
  return negated;
}

class Rehearsal {
 public:
  Rehearsal(lua_State* state, std::string_view text, std::string_view pattern)
      : state_(state), text_(text), pattern_(pattern) {}

  /// Searches from `at` for up to `most` matches, and returns how many there are.
  lua_Integer search(size_t at, lua_Integer most, bool may_anchor) {
    const bool anchored = may_anchor && pattern_.starts_with('^');
    lua_Integer matches = 0;
    for (size_t last_end = no_match; at <= text_.size() && matches < most;) {
      captures_.clear();
      const size_t end = match(at, anchored ? 1 : 0, 0);
      if (end != no_match && end != last_end) {
        ++matches;
        at = last_end = end;
      } else {
        ++at;
      }
      if (anchored) break;
    }
    return matches;
  }

 private:
  struct Capture {
    size_t start;
    size_t end;  // `no_match` while it is open.
    bool is_position;
  };

  void spend(size_t work) { Script::of(state_).tick(state_, work); }

  /// The single-character item at `p`.
  std::string_view item_at(size_t p) {
    size_t end = p + (pattern_[p] == '%' ? 2 : 1);
    if (pattern_[p] == '[') {
      if (pattern_.substr(end).starts_with('^')) ++end;
      do {
        end += pattern_.substr(end).starts_with('%') ? 2 : 1;
      } while (end < pattern_.size() && pattern_[end] != ']');
      ++end;
    }
    if (end > pattern_.size()) fail(state_, "malformed pattern: it ends with '%', or lacks a ']'");
    spend(end - p);
    return pattern_.substr(p, end - p);
  }

  bool fits(std::string_view item, size_t at) {
    spend(item.size());
    return at < text_.size() && accepts(item, text_[at]);
  }

  size_t match_capture(size_t at, size_t p, int depth) {
    if (pattern_[p] == '(') {
      const bool is_position = pattern_.substr(p).starts_with("()");
      captures_.push_back({at, is_position ? at : no_match, is_position});
      const size_t end = match(at, p + (is_position ? 2 : 1), depth);
      if (end == no_match) captures_.pop_back();
      return end;
    }
    size_t open = captures_.size();
    do {
      if (open-- == 0) fail(state_, "invalid pattern capture");
    } while (captures_[open].end != no_match);
    captures_[open].end = at;
    const size_t end = match(at, p + 1, depth);
    if (end == no_match) captures_[open].end = no_match;
    return end;
  }

  size_t skip_balanced(size_t at, std::string_view brackets) {
    if (brackets.size() < 2) fail(state_, "malformed pattern (missing arguments to '%b')");
    if (at == text_.size() || text_[at] != brackets[0]) return no_match;
    for (size_t open = 1; ++at < text_.size(); spend(1)) {
      if (text_[at] != brackets[1]) {
        open += text_[at] == brackets[0] ? 1 : 0;
      } else if (--open == 0) {
        return at + 1;
      }
    }
    return no_match;
  }

  size_t skip_repeat(size_t at, size_t index) {
    if (index >= captures_.size() || captures_[index].end == no_match) fail(state_, "invalid capture index in pattern");
    const auto [start, end, is_position] = captures_[index];
    spend((end - start) / 16);
    return !is_position && text_.substr(at).starts_with(text_.substr(start, end - start)) ? at + end - start : no_match;
  }

  /// An item with `?`, `*`, `+` or `-`, which fits at least once, and the rest of the pattern from `rest`.
  size_t match_repeated(size_t at, std::string_view item, size_t rest, int depth) {
    const char kind = pattern_[rest - 1];
    if (kind == '-') {
      for (;; ++at) {
        const size_t end = match(at, rest, depth);
        if (end != no_match || !fits(item, at)) return end;
      }
    }
    size_t longest = at + 1;
    while (kind != '?' && fits(item, longest)) ++longest;
    for (const size_t shortest = at + (kind == '+' ? 1 : 0);; --longest) {
      const size_t end = match(longest, rest, depth);
      if (end != no_match || longest == shortest) return end;
    }
  }

  /// Where the match of the pattern from `p` on, at `at`, ends.
  size_t match(size_t at, size_t p, int depth) {
    if (++depth > 200) fail(state_, "pattern too complex");
    for (spend(1); at != no_match && p < pattern_.size(); spend(1)) {
      const std::string_view rest = pattern_.substr(p);
      if (rest[0] == '(' || rest[0] == ')') return match_capture(at, p, depth);
      if (rest == "$") return at == text_.size() ? at : no_match;
      if (rest.starts_with("%b")) {
        at = skip_balanced(at, rest.substr(2));
        p += 4;
      } else if (rest.starts_with("%f")) {
        if (!rest.starts_with("%f[")) fail(state_, "missing '[' after '%f' in pattern");
        const std::string_view set = item_at(p + 2);
        if (accepts(set, at == 0 ? 0 : text_[at - 1]) || !accepts(set, at == text_.size() ? 0 : text_[at]))
          return no_match;
        p += 2 + set.size();
      } else if (rest.size() > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9') {
        at = skip_repeat(at, rest[1] - '1');
        p += 2;
      } else {
        const std::string_view item = item_at(p);
        p += item.size();
        const char suffix = p < pattern_.size() ? pattern_[p] : ' ';
        const bool optional = suffix == '?' || suffix == '*' || suffix == '-';
        if (fits(item, at)) {
          if (optional || suffix == '+') return match_repeated(at, item, p + 1, depth);
          ++at;
        } else if (optional) {
          ++p;
        } else {
          return no_match;
        }
      }
    }
    return at;
  }

  lua_State* state_;
  std::string_view text_;
  std::string_view pattern_;
  std::vector<Capture> captures_;
};

/// The offset that the third argument names.
size_t start_of_search(lua_State* state) {
  const auto length = static_cast<lua_Integer>(text_at(state, 1).size());
  const lua_Integer start = luaL_optinteger(state, 3, 1);
  return start > 0 ? start - 1 : start == 0 ? 0 : std::max<lua_Integer>(length + start, 0);
}

lua_Integer rehearse(lua_State* state, size_t start, lua_Integer most, bool may_anchor) {
  return Rehearsal(state, text_at(state, 1), text_at(state, 2)).search(start, most, may_anchor);
}

int match(lua_State* state) {
  rehearse(state, start_of_search(state), 1, true);
  return call_original(state);
}

int find(lua_State* state) {
  const std::string_view text = text_at(state, 1);
  const std::string_view word = text_at(state, 2);
  if (lua_toboolean(state, 4) == 0 && word.find_first_of("^$*+?.([%-") != no_match) return match(state);
  // Lua's search for plain text is quadratic, and this one is linear.
  const size_t found = find_in_linear_time(text, word, start_of_search(state));
  if (found == no_match) return lua_pushnil(state), 1;
  const auto offset = static_cast<lua_Integer>(found);
  lua_pushinteger(state, offset + 1);
  lua_pushinteger(state, offset + static_cast<lua_Integer>(word.size()));
  return 2;
}

int match_all(lua_State* state) {
  rehearse(state, start_of_search(state), LUA_MAXINTEGER, false);
  return call_original(state);
}

int substitute(lua_State* state) {
  const lua_Integer matches = rehearse(state, 0, luaL_optinteger(state, 4, LUA_MAXINTEGER), true);
  // The replacement is scanned at each match, even if it adds nothing.
  if (lua_type(state, 3) == LUA_TSTRING) Script::of(state).need(state, matches * lua_rawlen(state, 3));
  return call_original(state);
}

}  // namespace

void open_patterns(lua_State* state) {
  wrap(state, "string", "find", guarded<find>);
  wrap(state, "string", "match", guarded<match>);
  wrap(state, "string", "gmatch", guarded<match_all>);
  wrap(state, "string", "gsub", guarded<substitute>);
}

}  // namespace isomarch::lua
