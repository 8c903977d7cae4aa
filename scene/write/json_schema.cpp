// JSON Schema, draft 7, which is what editors support best. Rules across keys are left to `isomarch check`.

#include "scene/write/json_writer.hpp"
#include "scene/write/reference.hpp"

#include <fmt/core.h>

namespace isomarch::reference {
namespace {

using Kind = Form::Kind;

TablePtr table(std::vector<Member> members = {}) { return std::make_shared<Table>(std::move(members), Place{}); }
TablePtr link(std::string_view name) { return table({{"$ref", fmt::format("#/definitions/{}", name)}}); }

TablePtr schema_of(const Form& form) {
  List parts;
  for (const Form& part : form.parts) parts.emplace_back(schema_of(part));
  TablePtr result = table();
  switch (form.kind) {
    case Kind::Number:
    case Kind::Integer:
      result->set("type", form.kind == Kind::Number ? "number" : "integer");
      if (form.least > -limits::magnitude) result->set(form.above_least ? "exclusiveMinimum" : "minimum", form.least);
      if (form.most < limits::magnitude) result->set("maximum", form.most);
      return result;
    case Kind::Boolean:
      return table({{"type", "boolean"}});
    case Kind::Text:
      for (const std::string_view choice : form.choices) parts.emplace_back(std::string(choice));
      return parts.empty() ? table({{"type", "string"}}) : table({{"enum", parts}});
    case Kind::HexColor:
      return table({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}});
    case Kind::Sequence:
      result = table({{"type", "array"}, {"items", parts[0]}});
      if (form.least > 0) result->set("minItems", form.least);
      if (form.most < infinity) result->set("maxItems", form.most);
      return result;
    case Kind::Tuple:
      return table({{"type", "array"},
                    {"items", parts},
                    {"minItems", static_cast<int>(parts.size())},
                    {"additionalItems", false}});
    case Kind::Map:
      return table({{"type", "object"}, {"additionalProperties", parts[0]}});
    case Kind::Object:
      return link(family_name(form.family));
    case Kind::Either:
      return table({{"anyOf", parts}});
  }
  return result;
}

TablePtr schema_of(const Key& key) {
  TablePtr result = schema_of(key.form);
  result->set("description", std::string(key.help));
  if (!key.fallback.is_null()) result->set("default", key.fallback);
  return result;
}

std::string name_of(const Type& type) { return fmt::format("{}.{}", family_name(type.family), type.name); }
std::string name_of(Family family, const Key& key) { return fmt::format("{}-key.{}", family_name(family), key.name); }

TablePtr schema_of(const Type& type) {
  const TablePtr properties = table();
  List needed;
  if (has_type_key(type.family)) properties->set("type", table({{"const", std::string(type.name)}}));
  for (const Key& key : own_keys(type)) {
    properties->set(key.name, schema_of(key));
    if (key.required) needed.emplace_back(std::string(key.name));
  }
  for (const Key& key : common_keys(type)) properties->set(key.name, link(name_of(type.family, key)));
  TablePtr result = table({{"description", std::string(type.help)},
                           {"type", "object"},
                           {"properties", properties},
                           {"additionalProperties", false}});
  if (!needed.empty()) result->set("required", needed);
  return result;
}

/// With "if" rather than "oneOf", an editor reports only the faults of the type that is named.
TablePtr schema_of(Family family) {
  List names;
  List cases;
  for (const Type* type : types_of(family)) {
    names.emplace_back(std::string(type->name));
    const TablePtr is_named =
        table({{"properties", table({{"type", table({{"const", names.back()}})}})}, {"required", List{"type"}}});
    cases.emplace_back(table({{"if", is_named}, {"then", link(name_of(*type))}}));
  }
  return table({{"type", "object"},
                {"required", List{"type"}},
                {"properties", table({{"type", table({{"enum", names}})}})},
                {"allOf", cases}});
}

}  // namespace

std::string json_schema() {
  const TablePtr definitions = table();
  for (const Type& type : schema()) {
    if (has_type_key(type.family) && starts_family(type)) {
      definitions->set(family_name(type.family), schema_of(type.family));
      for (const Key& key : common_keys(type)) definitions->set(name_of(type.family, key), schema_of(key));
    }
    definitions->set(has_type_key(type.family) ? name_of(type) : family_name(type.family), schema_of(type));
  }
  return to_json(*table({{"$schema", "http://json-schema.org/draft-07/schema#"},
                         {"$comment", "Generated from the schema in scene/ by scene/write/json_schema.cpp."},
                         {"title", "Isomarch scene"},
                         {"if", table({{"required", List{"type"}}})},
                         {"then", link("node")},
                         {"else", link("document")},
                         {"definitions", definitions}}));
}

}  // namespace isomarch::reference
