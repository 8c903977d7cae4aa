#include "scene/function/glsl/sources.hpp"

#include "scene/document/limits.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace isomarch::glsl {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) { return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Takes a word, or else one character, from the start of `text`.
std::string_view take_token(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  const size_t word = std::ranges::find_if_not(text, is_in_word) - text.begin();
  const std::string_view token = text.substr(0, std::max<size_t>(word, 1));
  text.remove_prefix(token.size());
  return token;
}

/// Takes a line and its end, which may be that of any system.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

/// `line` with spaces for its comments. `in_comment` says whether one is open, before it and after.
std::string without_comments(std::string_view line, bool& in_comment) {
  std::string code(line.size(), ' ');
  for (size_t i = 0; i < line.size(); ++i) {
    const std::string_view pair = line.substr(i, 2);
    if (pair == (in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      ++i;
    } else if (!in_comment) {
      if (pair == "//") break;
      code[i] = line[i];
    }
  }
  return code;
}

/// Empty if the line defines none.
std::string_view defined_macro(std::string_view line) {
  if (take_token(line) != "#" || take_token(line) != "define") return {};
  const std::string_view name = take_token(line);
  return is_identifier(name) ? name : std::string_view();
}

/// Those of "(1, 2.5), true" and the like.
std::vector<float> numbers_in(std::string_view text) {
  std::vector<float> numbers;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(",()[] \t"), text.size());
    const std::string word = lower_case(std::string(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
    const std::optional<double> number = word == "true" ? 1 : word == "false" ? 0 : parse_number(word);
    if (number && std::abs(*number) <= std::numeric_limits<float>::max())
      numbers.push_back(static_cast<float>(*number));
  }
  return numbers;
}

class Gatherer {
 public:
  explicit Gatherer(Resolver& resolver) : resolver_(resolver) {}

  Sources gather(const ShaderSource& source) {
    Place first = source.place;
    first.line = std::max(first.line, 1);
    add(first, {std::shared_ptr<void>(), &source.text});
    for (size_t index = 0; index < texts_.size(); ++index) {
      if (const auto text = texts_[index]) read(index, *text);
    }
    presets_.merge(sources_.defaults);
    sources_.defaults = std::move(presets_);
    return std::move(sources_);
  }

 private:
  /// The state of reading one file.
  struct Reading {
    size_t index;
    Place place;
    bool in_comment = false;
    /// The directive that ends the section of Fragmentarium's that is being skipped.
    std::string_view section_end{};
    bool in_default_preset = false;
  };

  size_t add(const Place& place, std::shared_ptr<const std::string> text) {
    bytes_ += text ? text->size() : 0;
    if (bytes_ > limits::shader_bytes)
      throw SceneError(place, fmt::format("the shader's text passes the limit of {} MB", limits::shader_bytes >> 20));
    sources_.files.push_back({place});
    texts_.push_back(std::move(text));
    return texts_.size() - 1;
  }

  void read(size_t index, std::string_view rest) {
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    Reading reading{index, sources_.files[index].place};
    SourceFile file{reading.place};
    const auto add_line = [&](const std::string& line) {
      file.added_lines.push_back(file.lines + file.added_lines.size() + 1);
      file.text += line + '\n';
    };
    // `#pragma once` defines this.
    if (index > 0) add_line(fmt::format("#ifndef isomarch_once_{}", index));
    for (; !rest.empty(); ++reading.place.line, ++file.lines) {
      const std::string_view line = take_line(rest);
      if (line.find('\0') != std::string::npos) throw SceneError(reading.place, "this is no UTF-8 text");
      const bool was_in_comment = reading.in_comment;
      const std::string bare = without_comments(line, reading.in_comment);
      const std::optional<std::string> replaced = replacement(bare, reading);
      if (replaced) {
        file.text += fmt::format("{}{}{}\n", was_in_comment ? "*/" : "", *replaced, reading.in_comment ? "/*" : "");
      } else {
        // NVIDIA's compiler lets a macro be defined anew, and shaders rely on it.
        const std::string_view macro = defined_macro(bare);
        if (!macro.empty() && !was_in_comment && !file.text.ends_with("\\\n"))
          add_line(fmt::format("#undef {}", macro));
        file.text.append(line) += '\n';
      }
      file.code.append(replaced ? "" : bare) += '\n';
    }
    if (index > 0) file.text += "\n#endif\n";
    sources_.files[index] = std::move(file);
  }

  /// What the compiler gets instead of this line, if not the line itself.
  std::optional<std::string> replacement(std::string_view line, Reading& reading) {
    std::string_view rest = line;
    const std::string_view first = take_token(rest);
    const std::string directive = first == "#" ? lower_case(std::string(take_token(rest))) : "";
    if (!reading.section_end.empty()) {
      if (directive == reading.section_end) reading.section_end = {};
      if (reading.in_default_preset && take_token(rest) == "=") presets_.emplace(first, numbers_in(rest));
      return "";
    }
    if (first == "uniform") return without_annotation(line);
    if (directive == "include") return include(trimmed(rest), reading.place);
    if (directive == "preset" || directive == "vertex") {
      reading.section_end = directive == "preset" ? "endpreset" : "endvertex";
      reading.in_default_preset = lower_case(std::string(trimmed(rest))) == "default";
      return "";
    }
    if (directive == "pragma" && trimmed(rest) == "once") return fmt::format("#define isomarch_once_{}", reading.index);
    if (directive.starts_with("info")) {
      reading.in_comment = false;  // Its text may hold anything.
      return "";
    }
    // One version holds all the others, and errors should name the lines that an editor shows.
    if (is_one_of(directive, {"version", "line", "pragma", "group", "camera", "buffer", "buffershader", "donotrun",
                              "texparameter"}))
      return "";
    return std::nullopt;
  }

  /// For `uniform float Scale; slider[0,2,4]` and the like.
  std::optional<std::string> without_annotation(std::string_view line) {
    const size_t end = line.find(';');
    if (end == std::string::npos) return std::nullopt;
    std::string_view rest = line.substr(end + 1);
    const std::string_view widget = take_token(rest);
    if (!is_one_of(widget, {"slider", "checkbox", "color", "file", "menu"}) || take_token(rest) != "[")
      return std::nullopt;

    std::vector<float> numbers = numbers_in(rest);
    const auto third = std::ssize(numbers) / 3;
    if (widget == "slider") numbers = {numbers.begin() + third, numbers.begin() + 2 * third};
    // A slider for the strength comes before the colour.
    if (widget == "color" && numbers.size() == 6) numbers = {numbers[3], numbers[4], numbers[5], numbers[1]};
    std::string_view name;
    for (std::string_view declaration = line.substr(0, end); !trimmed(declaration).empty();)
      name = take_token(declaration);
    sources_.defaults.emplace(name, std::move(numbers));
    return std::string(line.substr(0, end + 1));
  }

  std::optional<std::string> include(std::string_view quoted, const Place& place) {
    const size_t end = quoted.find(quoted.starts_with('<') ? '>' : '"', 1);
    if (end == std::string::npos || (quoted[0] != '<' && quoted[0] != '"')) return std::nullopt;
    if (++includes_ > limits::shader_includes)
      throw SceneError(place, fmt::format("the shader passes the limit of {} includes", limits::shader_includes));
    const std::string_view name = quoted.substr(1, end - 1);
    size_t index = 0;
    try {
      const SceneInput file = resolver_.resolve(name, place);
      if (!file.stamp.exists())
        throw SceneError(place, fmt::format("cannot include {}: there is no such file", quote(name)));
      const auto known = indices_.find(file.real_path);
      index = known != indices_.end()
                  ? known->second
                  : add({std::make_shared<std::string>(file.path.string()), 1}, resolver_.load_text(file));
      indices_[file.real_path] = index;
    } catch (const SceneError& error) {
      if (bytes_ > limits::shader_bytes) throw;
      index = add(place, nullptr);
      sources_.files[index].failure = error;
    }
    return fmt::format("#include \"{}\"", index);
  }

  Resolver& resolver_;
  Sources sources_;
  std::vector<std::shared_ptr<const std::string>> texts_;
  std::map<std::filesystem::path, size_t> indices_;
  std::map<std::string, std::vector<float>> presets_;
  size_t bytes_ = 0;
  size_t includes_ = 0;
};

}  // namespace

const SourceFile* Sources::find(std::string_view name) const {
  size_t index = files.size();
  std::from_chars(name.data(), name.data() + name.size(), index);
  return index < files.size() ? &files[index] : nullptr;
}

Place Sources::locate(std::string_view file, std::uint32_t line) const {
  const SourceFile* found = find(file);
  if (found == nullptr) return files[0].place;
  line -= std::ranges::lower_bound(found->added_lines, line) - found->added_lines.begin();
  return {found->place.file, found->place.line + static_cast<int>(std::max(std::min(line, found->lines), 1U)) - 1};
}

Sources gather_sources(const ShaderSource& source, Resolver& resolver) { return Gatherer(resolver).gather(source); }

std::vector<std::string_view> likely_entries(const Sources& sources) {
  constexpr size_t most = 1000;
  std::vector<std::string_view> names;
  for (const SourceFile& file : sources.files) {
    for (std::string_view rest = file.code; !rest.empty() && names.size() < most;) {
      if (!is_one_of(take_token(rest), {"float", "vec2", "vec3", "vec4"})) continue;
      std::string_view ahead = rest;
      const std::string_view name = take_token(ahead);
      if (take_token(ahead) != "(") continue;
      std::string_view type = take_token(ahead);
      while (is_one_of(type, {"const", "in", "inout", "highp", "mediump", "lowp"})) type = take_token(ahead);
      const bool fits = type == "vec3" && is_identifier(take_token(ahead)) && take_token(ahead) == ")";
      if (fits && is_identifier(name) && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

Place first_mention(const Sources& sources, std::string_view function) {
  for (const SourceFile& file : sources.files) {
    for (std::string_view rest = file.code; !rest.empty();) {
      if (take_token(rest) != function) continue;
      if (std::string_view ahead = rest; take_token(ahead) == "(")
        return {file.place.file, file.place.line + static_cast<int>(std::count(file.code.data(), rest.data(), '\n'))};
    }
  }
  return sources.files[0].place;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_in_word);
}

}  // namespace isomarch::glsl
