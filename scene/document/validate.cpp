#include "scene/document/validate.hpp"

#include "scene/document/placement.hpp"
#include "scene/document/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <unordered_set>

namespace isomarch {
namespace {

using Kind = Form::Kind;

/// The way from the root to a value, as a chain on the call stack. It becomes text only for an error.
struct Path {
  const Path* parent = nullptr;
  const Place* place = nullptr;
  std::string_view key;
  size_t index = 0;  // In a list, where `key` has no data.
  int tables = 0;

  Path member(const Table& table, std::string_view name) const { return {this, &table.place, name, 0, tables + 1}; }
  Path item(size_t at) const { return {this, place, {}, at, tables}; }
};

/// Lists are counted as the language of the file counts them.
size_t first_index(const Place& place) { return place.file && extension_of(*place.file) == ".lua" ? 1 : 0; }

std::string to_string(const Path& end) {
  constexpr int most_steps = 12;
  std::string text;
  int steps = 0;
  for (const Path* step = &end; step != nullptr; step = step->parent) {
    if (++steps > most_steps) return "..." + text;
    const bool is_item = step->parent != nullptr && step->key.data() == nullptr;
    if (is_item) {
      text.insert(0, fmt::format("[{}]", first_index(*step->place) + step->index));
    } else if (!step->key.empty()) {
      const std::string quoted = quote(step->key);
      text.insert(0, "." + quoted.substr(1, quoted.size() - 2));
    }
  }
  return text.starts_with('.') ? text.substr(1) : text;
}

[[noreturn]] void fail(const Path& path, const std::string& cause) {
  const std::string where = to_string(path);
  throw SceneError(*path.place, where.empty() ? cause : where + ": " + cause);
}

std::string describe(const Value& value) {
  if (value.is_null()) return "null";
  if (value.is_boolean()) return value.boolean() ? "true" : "false";
  if (value.is_number()) return fmt::format("{}", value.number());
  if (value.is_text()) return quote(value.text());
  if (value.is_list()) return fmt::format("a list of {}", value.size());
  const Type* type = value.table().type;
  return type != nullptr ? fmt::format("a {} ({})", family_name(type->family), type->name) : "a table";
}

[[noreturn]] void mismatch(const Value& value, const Form& form, const Path& path) {
  const std::string hint = value.is_text() && form.label.empty() ? guess(value.text(), form.choices) : "";
  fail(path, fmt::format("expected {}, got {}{}", describe(form), describe(value), hint));
}

/// Whether `form` is the one of several alternatives that `value` was meant for.
bool resembles(const Value& value, const Form& form) {
  switch (form.kind) {
    case Kind::Number:
    case Kind::Integer:
      return value.is_number();
    case Kind::Boolean:
      return value.is_boolean();
    case Kind::Text:
      return value.is_text() && (form.choices.empty() || !value.text().starts_with('#'));
    case Kind::HexColor:
      return value.is_text();
    case Kind::Sequence:
    case Kind::Tuple:
      return value.is_list();
    case Kind::Map:
    case Kind::Object:
      return value.is_table() || (value.is_list() && value.size() == 0);  // Lua spells both `{}`.
    case Kind::Either:
      return std::ranges::any_of(form.parts, [&](const Form& part) { return resembles(value, part); });
  }
  return false;
}

void check(Value& value, const Form& form, const Path& path);

/// Such a number is as good as zero, but its square would be zero and its inverse no float.
double without_underflow(double number) {
  constexpr double least = 1e-18;
  return number != 0 && std::abs(number) < least ? std::copysign(least, number) : number;
}

void check_number(double number, const Form& form, const Path& path) {
  if (!std::isfinite(number)) fail(path, fmt::format("expected a finite number, got {}", number));
  if (std::abs(number) > limits::magnitude) {
    fail(path, fmt::format("{} is beyond the limit of ±{:g}", number, limits::magnitude));
  }
  const bool in_range = number >= form.least && number <= form.most && !(form.above_least && number == form.least);
  if (!in_range || (form.kind == Kind::Integer && number != std::floor(number))) mismatch(number, form, path);
}

void check_list(const Value& list, const Form& form, const Path& path) {
  const auto size = static_cast<double>(list.size());
  const bool is_tuple = form.kind == Kind::Tuple;
  if (is_tuple ? list.size() != form.parts.size() : size < form.least || size > form.most) mismatch(list, form, path);
  for (size_t i = 0; i < list.size(); ++i) {
    Value number = list.is_triple() ? list[i] : Value();
    check(list.is_triple() ? number : list.items()[i], form.parts[is_tuple ? i : 0], path.item(i));
  }
}

void check_map(Table& table, const Form& item, const Path& path) {
  std::unordered_set<std::string_view> seen;
  for (Member& member : table.members) {
    if (!seen.insert(member.key).second) fail(path.member(table, member.key), "duplicate key");
    check(member.value, item, path.member(table, member.key));
  }
}

const Type& type_of(const Table& table, Family family, const Path& path) {
  if (!has_type_key(family)) return *find_type(family, family_name(family));
  const Value* name = table.find("type");
  if (name == nullptr || !name->is_text()) {
    fail(path.member(table, ""), fmt::format("a {} needs a \"type\" key with its name", family_name(family)));
  }
  if (const Type* type = find_type(family, name->text())) return *type;
  std::vector<std::string_view> names;
  for (const Type& type : schema()) {
    if (type.family == family) names.push_back(type.name);
  }
  fail(path.member(table, "type"),
       fmt::format("unknown {} type {}{}", family_name(family), quote(name->text()), suggestion(name->text(), names)));
}

[[noreturn]] void unknown_key(std::string_view key, const Type& type, const Path& path) {
  std::vector<std::string_view> names(type.keys.size());
  std::ranges::transform(type.keys, names.begin(), &Key::name);
  fail(path, fmt::format("unknown key {} in {}{}", quote(key), type.name, suggestion(key, names)));
}

Complaint check_placement(const Table& node) {
  const double least_scale = 1 / limits::magnitude;
  if (const Value* rows = node.find("matrix")) {
    for (const char* key : {"scale", "rotation", "position"}) {
      if (node.find(key) != nullptr) return {key, "a node with a matrix takes no scale, rotation or position"};
    }
    for (size_t column = 0; rows->size() == 4 && column < 4; ++column) {
      if ((*rows)[3][column].number() != (column == 3 ? 1 : 0)) return {"matrix", "a fourth row must be [0, 0, 0, 1]"};
    }
    const Transform transform = placement(node);
    if (transform.value_scale < std::max(least_scale, 1e-9 * largest(transform.ball_extents()))) {
      return {"matrix", "is singular: it flattens the node"};
    }
  } else if (const Value* scale = node.find("scale"); scale != nullptr && smallest(abs(scale->vec3())) < least_scale) {
    return {"scale", "must not be zero"};
  }
  return {};
}

void check_count(double shapes, const Path& path) {
  if (shapes > limits::shapes) {
    fail(path, fmt::format("this makes {:.0f} shapes; the limit is {:.0f}", shapes, limits::shapes));
  }
}

/// Counts as it goes, so that a tree which shares its branches is refused without being expanded.
void measure(Table& table, const Path& path) {
  double leaves = 0;
  const auto include = [&](const Value& value) {
    if (!value.is_table() || value.table().type == nullptr) return;
    table.height = std::max(table.height, value.table().height + 1);
    const Family family = value.table().type->family;
    if (family == table.type->family || family == Family::Node || family == Family::Profile) {
      leaves += value.table().leaves;
    }
  };
  for (const Member& member : table.members) {
    include(member.value);
    if (member.value.is_list() && !member.value.is_triple()) std::ranges::for_each(member.value.items(), include);
  }
  table.leaves = std::max(leaves, 1.0) * (table.type->copies != nullptr ? table.type->copies(table) : 1);
  if (table.type->family == Family::Noise && table.leaves > limits::noise_parts) {
    fail(path, fmt::format("its {:.0f} noises pass the limit of {} parts", table.leaves, limits::noise_parts));
  }
  check_count(table.leaves, path);
}

void check_nesting(int levels, const Path& path) {
  if (levels > limits::node_nesting)
    fail(path, fmt::format("nested deeper than the limit of {}", limits::node_nesting));
}

void check_object(Table& table, Family family, const Path& path) {
  const Path own = path.member(table, "");
  check_nesting(path.tables, own);
  const Type& type = type_of(table, family, path);
  for (Member& member : table.members) {
    const Path to_member = path.member(table, member.key);
    if (table.find(member.key) != &member.value) fail(to_member, "duplicate key");
    if (has_type_key(family) && member.key == "type") continue;
    const Key* key = type.find(member.key);
    if (key == nullptr) unknown_key(member.key, type, to_member);
    check(member.value, key->form, to_member);
  }
  for (const Key& key : type.keys) {
    if (key.required && table.find(key.name) == nullptr) {
      fail(own, fmt::format("{} needs {}: {}", type.name, quote(key.name), describe(key.form)));
    }
  }
  table.type = &type;
  try {
    Complaint complaint = family == Family::Node ? check_placement(table) : Complaint{};
    if (complaint.cause.empty() && type.check != nullptr) complaint = type.check(table);
    if (!complaint.cause.empty())
      fail(complaint.key.empty() ? own : path.member(table, complaint.key), complaint.cause);
    measure(table, own);
    check_nesting(table.height, own);
  } catch (...) {
    table.type = nullptr;  // A script may catch the error and offer the table again.
    throw;
  }
}

void check_text(const Value& value, const Form& form, const Path& path) {
  const std::string& text = value.text();
  const bool valid = form.kind == Kind::HexColor
                         ? text.size() == 7 && text[0] == '#' &&
                               text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos
                         : form.choices.empty() || std::ranges::count(form.choices, text) > 0;
  if (!valid) mismatch(value, form, path);
}

void check(Value& value, const Form& form, const Path& path) {
  if (!resembles(value, form)) mismatch(value, form, path);
  switch (form.kind) {
    case Kind::Number:
    case Kind::Integer:
      check_number(value.number(), form, path);
      value = without_underflow(value.number());
      return;
    case Kind::Boolean:
      return;
    case Kind::Text:
    case Kind::HexColor:
      return check_text(value, form, path);
    case Kind::Sequence:
    case Kind::Tuple:
      check_list(value, form, path);
      if (value.is_triple()) {
        const Vec3 given = value.vec3();
        value = Vec3(without_underflow(given.x), without_underflow(given.y), without_underflow(given.z));
      }
      return;
    case Kind::Either:
      return check(value, *std::ranges::find_if(form.parts, [&](const Form& part) { return resembles(value, part); }),
                   path);
    case Kind::Map:
    case Kind::Object:
      if (value.is_list()) value = std::make_shared<Table>(std::vector<Member>{}, *path.place);
      if (const Type* known = value.table().type) {
        if (form.kind == Kind::Map || known->family != form.family) mismatch(value, form, path);
        return;
      }
      return form.kind == Kind::Map ? check_map(*value.table_ptr(), form.parts[0], path)
                                    : check_object(*value.table_ptr(), form.family, path);
  }
}

/// Comes before every other check, since a newer format may have keys that this one lacks.
void check_version(const Table& document) {
  const Value* version = document.find("version");
  if (version != nullptr && version->is_number() && version->number() > limits::format_version) {
    throw SceneError(document.place, fmt::format("the scene has format version {}, and this Isomarch reads up to {}",
                                                 version->number(), limits::format_version));
  }
}

}  // namespace

void validate(Value& value, const Form& form, const Place& place, std::string_view name) {
  check(value, form, {.place = &place, .key = name});
}

void validate_last_members(Table& table, size_t count, const Place& place) {
  for (auto member = table.members.end() - static_cast<std::ptrdiff_t>(count); member != table.members.end();
       ++member) {
    check(member->value, table.type->find(member->key)->form, {.place = &place, .key = member->key});
  }
  const Complaint complaint = table.type->family == Family::Node ? check_placement(table) : Complaint{};
  if (!complaint.cause.empty()) fail({.place = &place, .key = complaint.key}, complaint.cause);
}

void check_shape_count(double shapes, const Place& place) { check_count(shapes, {.place = &place, .key = ""}); }

TablePtr validate_document(Value root, const Place& place) {
  if (root.is_table()) check_version(root.table());
  if (root.is_table() && root.table().find("type") != nullptr) {
    validate(root, form::object(Family::Node), place);
    root = std::make_shared<Table>(std::vector<Member>{{"objects", List{root}}}, place);
  }
  Form document = form::object(Family::Document);
  document.label = "a scene or a single node";
  validate(root, document, place);
  return root.table_ptr();
}

}  // namespace isomarch
