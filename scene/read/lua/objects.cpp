#include "scene/read/lua/objects.hpp"

#include "scene/document/validate.hpp"
#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/userdata.hpp"

#include <fmt/core.h>

namespace isomarch::lua {
namespace {

/// Whether `object` is just `type` applied to children, so that they may take its place.
bool is_bare(const Object& object, const Type* type) {
  if (object.type != type) return false;
  const auto is_plain = [](const Member& member) { return member.key == "type" || member.key == "children"; };
  return !object.table ||
         (std::ranges::all_of(object.table->members, is_plain) && (*object.table)["children"].size() > 0);
}

bool merges_right(const Type* type) { return type->name == "union"; }

List operands(const Object& whole) {
  List flat;
  std::vector<std::pair<Object*, bool>> waiting{{whole.right, merges_right(whole.type)}, {whole.left, true}};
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

/// `nil`, `false` or `union {}`: what a loop starts from.
bool is_nothing(lua_State* state, int index) {
  const Object* object = object_at(state, index);
  if (object == nullptr) return lua_toboolean(state, index) == 0;
  return object->type->name == "union" && object->table && (*object->table)["children"].size() == 0;
}

int join(lua_State* state, std::string_view name, char symbol) {
  lua_settop(state, 2);
  Object* left = object_at(state, 1);
  Object* right = object_at(state, 2);
  const auto is_shape = [](const Object* object) {
    return object != nullptr && object->type->family <= Family::Profile;
  };
  const bool adds = symbol == '+';
  if (is_shape(left) && (adds ? is_nothing(state, 2) : lua_toboolean(state, 2) == 0)) return lua_settop(state, 1), 1;
  if (is_shape(right) && adds && is_nothing(state, 1)) return 1;
  if (!is_shape(left) || !is_shape(right) || left->type->family != right->type->family) {
    const bool moves = userdata_at<Vec3>(state, 2) != nullptr;
    fail(state, fmt::format("{} joins two nodes or two profiles, not {} and {}{}", symbol, kind_at(state, 1),
                            kind_at(state, 2), moves ? "; :translate moves a shape" : ""));
  }
  const Type* type = find_type(left->type->family, name);
  const Place place = Script::of(state).here(state);
  check_shape_count(left->leaves + right->leaves, place);
  // An operand that will not merge gets its table now, so that `table_of` never recurses.
  if (left->type != type) table_of(state, *left);
  if (right->type != type || !merges_right(type)) table_of(state, *right);
  Script::of(state).adopt(
      push_userdata(state, Object{type, nullptr, left->leaves + right->leaves, left, right, place}, 2));
  lua_insert(state, 1);
  lua_setiuservalue(state, 1, 2);
  lua_setiuservalue(state, 1, 1);
  return 1;
}

int add(lua_State* state) { return join(state, "union", '+'); }
int subtract(lua_State* state) { return join(state, "difference", '-'); }
int intersect(lua_State* state) { return join(state, "intersection", '&'); }

int to_text(lua_State* state) {
  push_text(state, object_at(state, 1)->type->name);
  return 1;
}

int refuse_change(lua_State* state) {
  fail(state, kind_at(state, 1) + " cannot be changed; make another, or use a method such as :translate");
}

int refuse_call(lua_State* state) {
  fail(state, fmt::format("this calls {} ({}): a comma is missing, or a variable hides the function of that name",
                          kind_at(state, 1), object_at(state, 1)->type->name));
}

}  // namespace

Object* object_at(lua_State* state, int index) { return userdata_at<Object>(state, index); }

const TablePtr& table_of(lua_State* state, Object& object) {
  if (!object.table) {
    std::vector<Member> members;
    members.push_back({"children", operands(object)});
    object.table = make_table(state, *object.type, std::move(members), object.place);
  }
  return object.table;
}

void push_object(lua_State* state, TablePtr table) {
  const Table& held = *table;
  Script::of(state).adopt(push_userdata(state, Object{held.type, std::move(table), held.leaves}));
}

TablePtr make_table(lua_State* state, const Type& type, std::vector<Member> members, const Place& place) {
  members.insert(members.begin(), {"type", std::string(type.name)});
  Value table = Script::of(state).keep(state, std::move(members), place);
  validate(table, form::object(type.family), place, type.name);
  return table.table_ptr();
}

void define_objects(lua_State* state, lua_CFunction index) {
  const luaL_Reg metamethods[] = {{"__add", guarded<add>},
                                  {"__sub", guarded<subtract>},
                                  {"__band", guarded<intersect>},
                                  {"__index", index},
                                  {"__newindex", guarded<refuse_change>},
                                  {"__call", guarded<refuse_call>},
                                  {"__tostring", guarded<to_text>},
                                  {}};
  define_userdata<Object>(state, "shape", metamethods);
}

}  // namespace isomarch::lua
