// The forms that keys take, and their descriptions.

#include "scene/document/schema.hpp"

#include <fmt/format.h>

#include <array>

namespace isomarch {
namespace form {

Form number(double least, double most) { return {.least = least, .most = most}; }
Form positive(double most) { return {.least = 0, .most = most, .above_least = true}; }
Form integer(double least, double most) { return {.kind = Form::Kind::Integer, .least = least, .most = most}; }
Form boolean() { return {.kind = Form::Kind::Boolean}; }
Form text(std::vector<std::string_view> choices) { return {.kind = Form::Kind::Text, .choices = std::move(choices)}; }
Form tuple(std::vector<Form> parts) { return {.kind = Form::Kind::Tuple, .parts = std::move(parts)}; }
Form map(Form item) { return {.kind = Form::Kind::Map, .parts = {std::move(item)}}; }
Form object(Family family) { return {.kind = Form::Kind::Object, .family = family}; }
Form either(std::vector<Form> parts) { return {.kind = Form::Kind::Either, .parts = std::move(parts)}; }

Form list(Form item, double least, double most) {
  return {.kind = Form::Kind::Sequence, .least = least, .most = most, .parts = {std::move(item)}};
}

Form vector(int axes) {
  Form result = list(number(), axes, axes);
  result.label = axes == 2 ? "[x, y]" : axes == 3 ? "[x, y, z]" : "[x, y, z, w]";
  return result;
}

Form per_axis(const Form& item, int axes) { return either({item, list(item, axes, axes)}); }

Form color(double most) {
  Form result = either({number(0, most), list(number(0, most), 3, 3), {.kind = Form::Kind::HexColor}});
  result.label = "a colour";
  return result;
}

}  // namespace form

namespace {

std::string describe_range(const Form& form) {
  const bool has_least = form.least > -limits::magnitude;
  const bool has_most = form.most < limits::magnitude;
  if (form.above_least) return has_most ? fmt::format(" above {}, up to {}", form.least, form.most) : " above 0";
  if (has_least && has_most) return fmt::format(" from {} to {}", form.least, form.most);
  return has_least ? fmt::format(" of {} or more", form.least) : "";
}

std::string describe_list(const Form& form) {
  std::string count;
  if (form.least == form.most) {
    count = fmt::format(" of {}", form.least);
  } else if (form.most < infinity) {
    count = fmt::format(" of {} to {}", form.least, form.most);
  } else if (form.least > 0) {
    count = fmt::format(" of {} or more", form.least);
  }
  return fmt::format("a list{}, each {}", count, describe(form.parts[0]));
}

}  // namespace

std::string_view family_name(Family family) {
  constexpr std::array names{"node",   "profile",     "noise",  "light",     "pattern", "material",
                             "camera", "environment", "render", "animation", "document"};
  return names.at(static_cast<size_t>(family));
}

std::string describe(const Form& form) {
  if (!form.label.empty()) return std::string(form.label);
  std::vector<std::string> parts(form.parts.size());
  std::ranges::transform(form.parts, parts.begin(), describe);
  switch (form.kind) {
    case Form::Kind::Number:
      return "a number" + describe_range(form);
    case Form::Kind::Integer:
      return form.least == form.most ? fmt::format("{}", form.least) : "a whole number" + describe_range(form);
    case Form::Kind::Boolean:
      return "true or false";
    case Form::Kind::Text:
      return form.choices.empty() ? "text" : fmt::format("\"{}\"", fmt::join(form.choices, "\" or \""));
    case Form::Kind::HexColor:
      return "\"#rrggbb\"";
    case Form::Kind::Sequence:
      return describe_list(form);
    case Form::Kind::Tuple:
      return fmt::format("[{}]", fmt::join(parts, ", "));
    case Form::Kind::Map:
      return "a table of names, each with " + parts[0];
    case Form::Kind::Object:
      return form.family <= Family::Material ? fmt::format("a {}", family_name(form.family))
                                             : fmt::format("a table of {} settings", family_name(form.family));
    case Form::Kind::Either:
      if (form.parts.back().kind == Form::Kind::Sequence && describe(form.parts.back().parts[0]) == parts[0]) {
        const Form& list = form.parts.back();
        return list.least == list.most ? fmt::format("{}, or a list of {}", parts[0], list.least)
                                       : parts[0] + ", or a list of them";
      }
      return fmt::format("{}", fmt::join(parts, " or "));
  }
  return {};
}

}  // namespace isomarch
