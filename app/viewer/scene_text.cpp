#include "app/viewer/scene_text.hpp"

#include "scene/write/json_writer.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

namespace isomarch {
namespace {

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_=.,+-").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

std::string camera_text(const Camera& camera, bool as_json, const Vec3& default_up) {
  std::vector<std::string> entries;
  const auto entry = [&](std::string_view key, const std::string& value) {
    return as_json ? fmt::format("\"{}\": {}", key, value) : fmt::format("{} = {}", key, value);
  };
  const auto add_number = [&](std::string_view key, double number) {
    entries.push_back(entry(key, fmt::format("{:.6g}", number)));
  };
  // Rounds to far less than a pixel, however far from the origin the view lies.
  const auto add_vector = [&](std::string_view key, const Vec3& exact, double scale) {
    const double unit = std::pow(10, std::floor(std::log10(scale)) - 4);
    const Vec3 v = glm::round(exact / unit) * unit + 0.0;
    const std::string numbers = fmt::format("{:.15g}, {:.15g}, {:.15g}", v.x, v.y, v.z);
    entries.push_back(entry(key, as_json ? "[" + numbers + "]" : "{ " + numbers + " }"));
  };
  const double scale = std::min(camera.distance(), camera.height_at(camera.distance()));
  add_vector("position", camera.position, scale);
  add_vector("target", camera.target, scale);
  if (camera.up != default_up) add_vector("up", camera.up, length(camera.up));
  if (camera.orthographic) {
    entries.push_back(entry("projection", "\"orthographic\""));
    add_number("height", camera.height_at(0));
  } else {
    add_number("fov", camera.fov);
  }
  if (camera.aperture > 0) add_number("aperture", camera.aperture);
  if (camera.focus > 0) add_number("focus", camera.focus);
  return entry("camera", fmt::format("{{ {} }},", fmt::join(entries, ", ")));
}

std::string define_text(const Value& value) {
  if (value.is_boolean()) return value.boolean() ? "true" : "false";
  if (value.is_number()) return fmt::format("{:.15g}", value.number());
  if (value.is_text()) return value.text();
  const Vec3 color = value.color();
  return fmt::format("{:.6g},{:.6g},{:.6g}", color.x, color.y, color.z);
}

std::string define_options(const std::vector<Parameter>& parameters) {
  std::vector<std::string> options(parameters.size());
  std::ranges::transform(parameters, options.begin(), [](const Parameter& parameter) {
    return "-D " + shell_word(parameter.name + "=" + define_text(parameter.value));
  });
  return fmt::format("{}", fmt::join(options, " "));
}

std::filesystem::path picture_name(const std::filesystem::path& scene, const std::string& suffix) {
  return (scene.empty() ? "isomarch" : scene.stem().string()) + suffix + ".png";
}

ObjectFacts facts_of(const Origin& origin) {
  constexpr size_t longest_material = 200;
  ObjectFacts facts{.name = origin.named != nullptr ? (*origin.named)["name"].text() : "",
                    .type = origin.shape->find("type")->text(),
                    .material = "default",
                    .place = to_string(origin.shape->place)};
  if (const Value* material = origin.material) {
    facts.material = material->is_text() ? material->text() : to_json_line(*material);
  }
  if (facts.material.size() > longest_material) facts.material = facts.material.substr(0, longest_material) + "…";
  return facts;
}

}  // namespace isomarch
