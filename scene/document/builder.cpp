#include "scene/document/builder.hpp"

#include <algorithm>
#include "scene/document/placement.hpp"
#include "scene/document/validate.hpp"

namespace isomarch {
namespace {

bool is_placement(const Member& member) {
  return member.key == "position" || member.key == "rotation" || member.key == "scale" || member.key == "matrix";
}

Value pair(const Vec2& point) { return List{point.x, point.y}; }

/// `union` and its like have one name for solids and profiles, told apart by the first child.
const Type& type_for(const Type& named, const Value* children) {
  if (named.family != Family::Node || children == nullptr || !children->is_list() || children->size() == 0)
    return named;
  const Value first = (*children)[0];
  const bool flat = first.is_table() && first.table().type != nullptr && first.table().type->family == Family::Profile;
  if (!flat) return named;
  const Type* twin = find_type(Family::Profile, named.name);
  return twin != nullptr ? *twin : named;
}

/// Whether `operand` is just `type` applied to children, so that they may take its place.
bool is_bare(const Operand& operand, const Type* type) {
  if (operand.type != type) return false;
  const auto is_plain = [](const Member& member) { return member.key == "type" || member.key == "children"; };
  return !operand.table ||
         (std::ranges::all_of(operand.table->members, is_plain) && (*operand.table)["children"].size() > 0);
}

bool merges_right(const Type* type) { return type->name == "union"; }

List flat_children(const Operand& whole) {
  List flat;
  std::vector<std::pair<Operand*, bool>> waiting{{whole.right, merges_right(whole.type)}, {whole.left, true}};
  while (!waiting.empty()) {
    const auto [part, may_merge] = waiting.back();
    waiting.pop_back();
    if (!is_bare(*part, whole.type) || !may_merge) {
      flat.emplace_back(part->table);
    } else if (part->table) {
      std::ranges::copy((*part->table)["children"].items(), std::back_inserter(flat));
    } else {
      waiting.emplace_back(part->right, merges_right(whole.type));
      waiting.emplace_back(part->left, true);
    }
  }
  return flat;
}

}  // namespace

Operand Operand::of(TablePtr table) {
  const Table& held = *table;
  return {held.type, std::move(table), held.leaves};
}

bool Operand::is_empty_union() const { return type->name == "union" && table && (*table)["children"].size() == 0; }

TablePtr Builder::allocate(std::vector<Member> members, const Place& place) {
  return std::make_shared<Table>(std::move(members), place);
}

TablePtr Builder::validated(const Type& type, std::vector<Member> members, const Place& place) {
  members.insert(members.begin(), {"type", std::string(type.name)});
  Value table = allocate(std::move(members), place);
  validate(table, form::object(type.family), place, type.name);
  return table.table_ptr();
}

TablePtr Builder::make(const Type& named, std::vector<Member> members, List subjects, const Place& place) {
  if (!subjects.empty()) {
    if (named.find("profile") == nullptr) {
      members.push_back({"children", std::move(subjects)});
    } else if (subjects.size() == 1) {
      members.push_back({"profile", subjects[0]});
    } else {
      const Type& group = *find_type(Family::Profile, "union");
      members.push_back({"profile", validated(group, {{"children", std::move(subjects)}}, place)});
    }
  }
  const auto children = std::ranges::find(members, "children", &Member::key);
  const Type& type = type_for(named, children == members.end() ? nullptr : &children->value);
  return validated(type, std::move(members), place);
}

/// A matrix among the `changes` replaces the rest of the placement.
TablePtr Builder::changed(const Table& shape, std::initializer_list<Member> changes) {
  const bool to_matrix = changes.begin()->key == "matrix";
  std::vector<Member> members;
  members.reserve(shape.members.size() + changes.size());
  std::ranges::copy_if(shape.members, std::back_inserter(members), [&](const Member& member) {
    return to_matrix ? !is_placement(member) : std::ranges::count(changes, member.key, &Member::key) == 0;
  });
  members.insert(members.end(), changes);
  TablePtr copy = allocate(std::move(members), shape.place);
  copy->type = shape.type;
  copy->leaves = shape.leaves;
  copy->height = shape.height;
  validate_last_members(*copy, changes.size(), here());
  return copy;
}

/// For what `scale`, `rotation` and `position` cannot express.
TablePtr Builder::transformed(const Table& node, const Transform& outer) {
  const Transform whole = outer * placement(node);
  List rows;
  for (int row = 0; row < 3; ++row) {
    rows.emplace_back(List{whole.linear[0][row], whole.linear[1][row], whole.linear[2][row], whole.shift[row]});
  }
  return changed(node, {{"matrix", std::move(rows)}});
}

TablePtr Builder::translated(const Table& shape, const Vec3& shift) {
  if (shape.type->family == Family::Profile) {
    if (shift.z != 0) throw SceneError(here(), "a profile lies in XY and cannot move along Z; extrude it first");
    return changed(shape, {{"position", pair(shape["position"].vec2() + Vec2(shift))}});
  }
  if (shape.find("matrix") != nullptr) return transformed(shape, translation(shift));
  return changed(shape, {{"position", shape["position"].vec3() + shift}});
}

TablePtr Builder::rotated(const Table& shape, const Vec3& degrees) {
  if (shape.type->family == Family::Profile) {
    if (degrees.x != 0 || degrees.y != 0) {
      throw SceneError(here(), "a profile lies in XY and turns only about Z; extrude it first");
    }
    return changed(shape, {{"rotation", shape["rotation"].number() + degrees.z},
                           {"position", pair(rotation({0, 0, degrees.z})(Vec3(shape["position"].vec2(), 0)))}});
  }
  if (shape.find("matrix") != nullptr || shape["rotation"].vec3() != Vec3(0)) {
    return transformed(shape, rotation(degrees));
  }
  if (shape.find("position") == nullptr) return changed(shape, {{"rotation", degrees}});
  return changed(shape, {{"rotation", degrees}, {"position", rotation(degrees)(shape["position"].vec3())}});
}

TablePtr Builder::scaled(const Table& node, const Vec3& factors) {
  const bool commutes = factors == Vec3(factors.x) || node["rotation"].vec3() == Vec3(0);
  if (node.find("matrix") != nullptr || !commutes) return transformed(node, scaling(factors));
  const Member scale{"scale", node["scale"].vec3() * factors};
  if (node.find("position") == nullptr) return changed(node, {scale});
  return changed(node, {scale, {"position", node["position"].vec3() * factors}});
}

TablePtr Builder::with_material(const TablePtr& node, Value material, const Place& place) {
  validate(material, node->type->find("material")->form, place, "material");
  const bool is_paint = node->type->name == "paint";  // Its own material is the paint, which nothing inherits.
  if (!is_paint && node->find("material") != nullptr) return node;
  // A pattern lies in the frame of the node that names it, and the placement so far comes before this call.
  const auto is_pattern = [](const Member& member) { return member.value.is_table(); };
  const bool needs_frame = std::ranges::any_of(node->members, is_placement) &&
                           (material.is_text() || std::ranges::any_of(material.table().members, is_pattern));
  if (!is_paint && !needs_frame) return changed(*node, {{"material", material}});
  return validated(*find_type(Family::Node, "union"), {{"material", material}, {"children", List{node}}}, place);
}

Operand Builder::join(std::string_view name, Operand& left, Operand& right) {
  const Type* type = find_type(left.type->family, name);
  Place place = here();
  check_shape_count(left.leaves + right.leaves, place);
  // An operand that will not merge gets its table now, so that `table_of` never recurses.
  if (left.type != type) table_of(left);
  if (right.type != type || !merges_right(type)) table_of(right);
  return {type, nullptr, left.leaves + right.leaves, &left, &right, std::move(place)};
}

const TablePtr& Builder::table_of(Operand& operand) {
  if (!operand.table) {
    std::vector<Member> members;
    members.push_back({"children", flat_children(operand)});
    operand.table = validated(*operand.type, std::move(members), operand.place);
  }
  return operand.table;
}

}  // namespace isomarch
