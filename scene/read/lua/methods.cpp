#include "scene/read/lua/methods.hpp"

#include "scene/document/placement.hpp"
#include "scene/document/validate.hpp"
#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/objects.hpp"
#include "scene/read/lua/vectors.hpp"

#include <fmt/core.h>

namespace isomarch::lua {
namespace {

bool is_placement(const Member& member) {
  return member.key == "position" || member.key == "rotation" || member.key == "scale" || member.key == "matrix";
}

/// Pushes a copy of `shape` with `changes`. A matrix among them replaces the rest of the placement.
int push_changed(lua_State* state, const Table& shape, std::initializer_list<Member> changes) {
  const bool to_matrix = changes.begin()->key == "matrix";
  std::vector<Member> members;
  members.reserve(shape.members.size() + changes.size());
  std::ranges::copy_if(shape.members, std::back_inserter(members), [&](const Member& member) {
    return to_matrix ? !is_placement(member) : std::ranges::count(changes, member.key, &Member::key) == 0;
  });
  members.insert(members.end(), changes);
  Script& script = Script::of(state);
  const TablePtr copy = script.keep(state, std::move(members), shape.place);
  copy->type = shape.type;
  copy->leaves = shape.leaves;
  copy->height = shape.height;
  validate_last_members(*copy, changes.size(), script.here(state));
  push_object(state, copy);
  return 1;
}

/// For what `scale`, `rotation` and `position` cannot express. Either way a chain of methods stays one node.
int push_with_matrix(lua_State* state, const Table& node, const Transform& outer) {
  const Transform whole = outer * placement(node);
  List rows;
  for (int row = 0; row < 3; ++row) {
    rows.emplace_back(List{whole.linear[0][row], whole.linear[1][row], whole.linear[2][row], whole.shift[row]});
  }
  return push_changed(state, node, {{"matrix", std::move(rows)}});
}

Vec3 vector_argument(lua_State* state, std::string_view method, std::string_view forms = "three numbers or a vector") {
  const std::optional<Vec3> vector = vector_arguments(state, 2);
  if (!vector) fail(state, fmt::format(":{} takes {}", method, forms));
  return *vector;
}

Value pair(const Vec2& point) { return List{point.x, point.y}; }

bool is_one_number(lua_State* state) { return lua_gettop(state) == 2 && lua_type(state, 2) == LUA_TNUMBER; }

Vec2 flat_shift(lua_State* state) {
  if (lua_gettop(state) == 2 && lua_istable(state, 2) && lua_rawlen(state, 2) == 2) {
    lua_rawgeti(state, 2, 1);
    lua_rawgeti(state, 2, 2);
    lua_remove(state, 2);
  }
  if (lua_gettop(state) == 3) lua_pushnumber(state, 0);
  const Vec3 shift = vector_argument(state, "translate", "x and y for a profile");
  if (shift.z != 0) fail(state, "a profile lies in XY and cannot move along Z; extrude it first");
  return shift;
}

double flat_turn(lua_State* state) {
  if (is_one_number(state)) return lua_tonumber(state, 2);
  const Vec3 degrees = vector_argument(state, "rotate", "one angle for a profile");
  if (degrees.x != 0 || degrees.y != 0) fail(state, "a profile lies in XY and turns only about Z; extrude it first");
  return degrees.z;
}

TablePtr solid_self(lua_State* state, std::string_view method) {
  TablePtr shape = self(state, method);
  if (shape->type->family != Family::Node) fail(state, fmt::format("a profile has no :{}; extrude it first", method));
  return shape;
}

}  // namespace

TablePtr self(lua_State* state, std::string_view method) {
  Object* object = object_at(state, 1);
  if (object == nullptr || object->type->family > Family::Profile) {
    fail(state, fmt::format("call {0} on a shape, with a colon: shape:{0}(...)", method));
  }
  return table_of(state, *object);
}

int translate(lua_State* state) {
  const TablePtr held = self(state, "translate");
  const Table& shape = *held;
  if (shape.type->family == Family::Profile) {
    return push_changed(state, shape, {{"position", pair(shape["position"].vec2() + flat_shift(state))}});
  }
  const Vec3 shift = vector_argument(state, "translate");
  if (shape.find("matrix") != nullptr) return push_with_matrix(state, shape, translation(shift));
  return push_changed(state, shape, {{"position", shape["position"].vec3() + shift}});
}

int rotate(lua_State* state) {
  const TablePtr held = self(state, "rotate");
  const Table& shape = *held;
  if (shape.type->family == Family::Profile) {
    const double degrees = flat_turn(state);
    return push_changed(state, shape,
                        {{"rotation", shape["rotation"].number() + degrees},
                         {"position", pair(rotation({0, 0, degrees})(Vec3(shape["position"].vec2(), 0)))}});
  }
  const Vec3 degrees = vector_argument(state, "rotate");
  if (shape.find("matrix") != nullptr || shape["rotation"].vec3() != Vec3(0)) {
    return push_with_matrix(state, shape, rotation(degrees));
  }
  if (shape.find("position") == nullptr) return push_changed(state, shape, {{"rotation", degrees}});
  return push_changed(state, shape, {{"rotation", degrees}, {"position", rotation(degrees)(shape["position"].vec3())}});
}

int scale(lua_State* state) {
  const TablePtr held = solid_self(state, "scale");
  const Table& node = *held;
  const Vec3 factors = is_one_number(state) ? Vec3(lua_tonumber(state, 2))
                                            : vector_argument(state, "scale", "one or three numbers, or a vector");
  const bool commutes = factors == Vec3(factors.x) || node["rotation"].vec3() == Vec3(0);
  if (node.find("matrix") != nullptr || !commutes) return push_with_matrix(state, node, scaling(factors));
  const Member scaled{"scale", node["scale"].vec3() * factors};
  if (node.find("position") == nullptr) return push_changed(state, node, {scaled});
  return push_changed(state, node, {scaled, {"position", node["position"].vec3() * factors}});
}

int material(lua_State* state) {
  const TablePtr node = solid_self(state, "material");
  const Place place = Script::of(state).here(state);
  Value given = to_value(state, 2, place);
  validate(given, node->type->find("material")->form, place, "material");
  const bool is_paint = node->type->name == "paint";  // Its own material is the paint, which nothing inherits.
  if (!is_paint && node->find("material") != nullptr) return lua_settop(state, 1), 1;
  // A pattern lies in the frame of the node that names it, and the placement so far comes before this call.
  const auto is_pattern = [](const Member& member) { return member.value.is_table(); };
  const bool needs_frame = std::ranges::any_of(node->members, is_placement) &&
                           (given.is_text() || std::ranges::any_of(given.table().members, is_pattern));
  if (!is_paint && !needs_frame) return push_changed(state, *node, {{"material", given}});
  const Type& group = *find_type(Family::Node, "union");
  push_object(state, make_table(state, group, {{"material", given}, {"children", List{node}}}, place));
  return 1;
}

}  // namespace isomarch::lua
