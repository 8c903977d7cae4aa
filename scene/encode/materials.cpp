#include "scene/encode/materials.hpp"

#include "kernels/layout.h"
#include "scene/encode/inverse_rows.hpp"

#include <fmt/core.h>

namespace isomarch {

using namespace device;

namespace {

bool reads_position(const Value& key) {
  if (!key.is_table()) return false;
  const Value* over = key.table().find("over");
  return over == nullptr || over->is_table() || over->text() != "trap";
}

/// A checker repeats, so it can be measured from near the anchor, however far away its node is.
Vec3 pattern_centre(const Table& material, const Transform& transform, const Vec3& anchor) {
  std::optional<Vec3> period;
  for (const char* key : {"color", "roughness"}) {
    if (!material[key].is_table()) continue;
    const Table& pattern = material[key].table();
    if (pattern.type->name != "checker" || (period && *period != 2.0 * pattern["size"].vec3())) return transform.shift;
    period = 2.0 * pattern["size"].vec3();
  }
  return transform(nearest_repeat(transform, period.value_or(Vec3(0)), anchor));
}

}  // namespace

MaterialWriter::MaterialWriter(const Table& document, Geometry& geometry, RecordWriter& records,
                               FunctionWriter& functions)
    : geometry_(geometry), records_(records), functions_(functions) {
  if (const Value* materials = document.find("materials")) {
    for (const Member& member : materials->table().members) named_[member.key] = &member.value.table();
  }
  Table plain;
  plain.type = find_type(Family::Material, "material");
  fallback_ = write_rows(plain, {}, 0);
}

const Table& MaterialWriter::resolve(const Value& material, const Place& place) const {
  if (material.is_table()) return material.table();
  if (const auto found = named_.find(material.text()); found != named_.end()) return *found->second;
  std::vector<std::string_view> names;
  names.reserve(named_.size());
  for (const auto& [name, table] : named_) names.push_back(name);
  std::ranges::sort(names);
  throw SceneError(
      place, fmt::format("material: unknown material {}{}", quote(material.text()),
                         names.empty() ? "; the scene has no \"materials\"" : suggestion(material.text(), names)));
}

Material MaterialWriter::write(const Table& node, const Transform& transform, int warps) {
  const Value& given = node["material"];
  const Table& table = resolve(given, node.place);
  // Looking up a million materials that are each used once would only cost time.
  const bool shared = (given.is_text() || given.table_ptr().use_count() > 1) && !table["color"].is_table() &&
                      !table["roughness"].is_table();
  Material unshared;
  Material& material = shared ? written_[&table] : unshared;
  if (material.row == 0) material = write_rows(table, transform, warps);
  material.given = &given;
  return material;
}

Material MaterialWriter::write_rows(const Table& material, const Transform& transform, int warps) {
  const Value& color = material["color"];
  const Value& roughness = material["roughness"];
  const bool patterned = color.is_table() || roughness.is_table();
  const bool catcher = material["shadow_catcher"].boolean();
  const double transmission = material["transmission"].number();
  const double metallic = material["metallic"].number();
  Vec3 absorption(0);
  if (const Value* tint = material.find("attenuation_color")) {
    absorption = -glm::log(max(tint->color(), 1e-9)) / material["attenuation_distance"].number();
  }
  const Vec3 emission = material["emission"].color() * material["emission_strength"].number();
  const std::array<glm::vec4, FINISH_TRANSFORM> finish{
      glm::vec4(emission, metallic),
      glm::vec4(transmission, material["ior"].number(), material["specular"].number(), material["clearcoat"].number()),
      glm::vec4(absorption, catcher ? 1 : 0),
      glm::vec4(row_as_float(write_pattern(color)), row_as_float(write_pattern(roughness)), patterned ? warps : 0,
                roughness.is_number() ? roughness.number() : 0)};

  if (patterned || last_finish_row_ == 0 || finish != last_finish_) {
    last_finish_ = finish;
    last_finish_row_ = records_.append_all(finish);
  }
  double pattern_distance = 0;
  if (patterned) {
    const Vec3 centre =
        warps > 0 ? transform.shift : pattern_centre(material, transform, geometry_.anchor) - geometry_.anchor;
    if (reads_position(color) || reads_position(roughness)) pattern_distance = length(centre);
    records_.append({centre, 0});
    const Mat3 rows = inverse_rows(transform.linear, material.place);
    for (int i = 0; i < 3; ++i) records_.append({rows[i], 0});
  }
  geometry_.features.patterns |= patterned;
  geometry_.has_shadow_catcher |= catcher;
  geometry_.may_transmit |= material.find("transmission") != nullptr;
  geometry_.may_glow |= material.find("emission") != nullptr;
  const unsigned row = records_.append({color.is_table() ? Vec3(0) : color.color(), row_as_float(last_finish_row_)});
  return {row,     transmission > 0 && metallic < 1,        emission, static_cast<float>(pattern_distance),
          nullptr, material.find("transmission") != nullptr};
}

unsigned MaterialWriter::write_pattern(const Value& pattern) {
  if (!pattern.is_table()) return 0;
  const Table& table = pattern.table();
  unsigned& row = pattern_rows_[&table];
  if (row != 0) return row;
  if (table.type->name == "checker") {
    row = records_.next_row();
    records_.append({PATTERN_CHECKER, 2, 0, 0});
    for (const Value& color : table["colors"].items()) records_.append({color.color(), 0});
    records_.append({1.0 / table["size"].vec3(), 0});
    return row;
  }
  const Value& over = table["over"];
  constexpr std::array<std::string_view, PATTERN_NOISE> names{"x", "y", "z", "radius", "trap"};
  const auto kind = over.is_table() ? long{PATTERN_NOISE} : std::ranges::find(names, over.text()) - names.begin();
  const unsigned noise = over.is_table() ? functions_.write_noise(over, table.place).row : 0;
  row = records_.next_row();
  records_.append({kind, table["stops"].size(), row_as_float(noise), 0});
  for (const Value& stop : table["stops"].items()) records_.append({stop[1].color(), stop[0].number()});
  return row;
}

}  // namespace isomarch
