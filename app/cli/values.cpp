#include "app/cli/values.hpp"

#include "app/formats/canvas.hpp"
#include "scene/document/text.hpp"
#include "scene/document/validate.hpp"

#include <fmt/core.h>

#include <cstring>
#include <regex>
#include <sstream>

namespace isomarch {
namespace {

[[noreturn]] void expected(std::string_view what, const std::string& text) {
  throw std::runtime_error(fmt::format("expected {}, got {}", what, quote(text)));
}

/// The whole numbers in `text` where `pattern` has an N; none if it does not match.
std::vector<int> match_numbers(const std::string& text, const std::string& pattern) {
  std::smatch parts;
  std::regex_match(text, parts, std::regex(std::regex_replace(pattern, std::regex("N"), "([0-9]{1,9})")));
  std::vector<int> numbers;
  for (size_t i = 1; i < parts.size(); ++i) {
    if (parts[i].matched) numbers.push_back(std::stoi(parts[i]));
  }
  return numbers;
}

Value validated(Value value, const Form& form) {
  try {
    validate(value, form, {std::make_shared<std::string>()});
  } catch (const SceneError& error) {
    throw std::runtime_error(error.what() + std::strlen(": "));  // What follows the place, which is empty.
  }
  return value;
}

}  // namespace

const Key& render_key(std::string_view name) { return *find_type(Family::Render, "render")->find(name); }

double parse_in_range(const std::string& text, const Form& form) {
  const std::optional<double> number = parse_number(text);
  return validated(number ? Value(*number) : Value(text), form).number();
}

Mode parse_mode(const std::string& text) {
  validated(text, render_key("mode").form);
  return static_cast<Mode>(std::ranges::find(mode_names, text) - mode_names.begin());
}

glm::ivec2 parse_size(const std::string& text) {
  const std::vector<int> numbers = match_numbers(text, "N(?:x|X|×)N");
  if (numbers.empty()) expected("WIDTHxHEIGHT, such as 1920x1080", text);
  const glm::ivec2 size(numbers[0], numbers[1]);
  check_picture_size(size);
  for (const int side : numbers) validated(side, render_key("size").form.parts[0]);
  return size;
}

FrameRange parse_frames(const std::string& text) {
  const std::vector<int> numbers = match_numbers(text, R"(N(?:\.\.N)?)");
  if (numbers.empty() || numbers.front() > numbers.back()) expected("FIRST..LAST, such as 0..99, or one number", text);
  return {numbers.front(), numbers.back()};
}

Share parse_share(const std::string& text) {
  const std::vector<int> numbers = match_numbers(text, "N/N");
  if (numbers.empty() || numbers[0] >= numbers[1]) expected("I/N with I from 0 to N-1, such as 0/4", text);
  return {numbers[0], numbers[1]};
}

decltype(RenderOptions::region) parse_region(const std::string& text) {
  if (text.find('/') != std::string::npos) return parse_share(text);
  const std::vector<int> numbers = match_numbers(text, "N,N,N[,xX]N");
  if (numbers.empty() || numbers[2] == 0 || numbers[3] == 0) {
    expected("X,Y,WIDTH,HEIGHT, such as 0,0,640,360, or I/N for a band", text);
  }
  return Region{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

std::vector<Layer> parse_layers(const std::string& text) {
  Form choice = form::text({"all"});
  for (const LayerFormat& format : layer_formats()) choice.choices.push_back(format.name);
  std::vector<Layer> layers;
  std::istringstream names(text);
  for (std::string item; std::getline(names, item, ',');) {
    const std::string name = validated(std::string(trimmed(item)), choice).text();
    for (const LayerFormat& format : layer_formats()) {
      if (name == "all" || name == format.name) layers.push_back(format.layer);
    }
  }
  return layers;
}

}  // namespace isomarch
