#include "scene/read/lua/convert.hpp"

#include "scene/read/json_reader.hpp"
#include "scene/read/lua/objects.hpp"
#include "scene/read/lua/vectors.hpp"

#include <fmt/core.h>

#include <cmath>

namespace isomarch::lua {
namespace {

/// Reads one value. A table that several others share is read once for each, so the work is counted.
class Converter {
 public:
  Converter(lua_State* state, const Place& place) : state_(state), script_(Script::of(state)), place_(place) {}

  Value value(int index, std::string_view key = {}) {
    spend(sizeof(Value));
    switch (lua_type(state_, index)) {
      case LUA_TNIL:
      case LUA_TNONE:
        return {};
      case LUA_TBOOLEAN:
        return lua_toboolean(state_, index) != 0;
      case LUA_TNUMBER:
        return lua_tonumber(state_, index);
      case LUA_TSTRING:
        return text(index);
      case LUA_TTABLE:
        return table(lua_absindex(state_, index), key);
      default:
        if (const Vec3* vector = vector_at(state_, index)) return *vector;
        if (Object* object = object_at(state_, index)) return ScriptBuilder(state_).table_of(*object);
        refuse(fmt::format("{} cannot be {}", key.empty() ? "a part of a scene" : quote(key), kind_at(state_, index)));
    }
  }

  Arguments arguments(int index) {
    Arguments result;
    const Keys keys = enter(index);
    result.named = members(index, keys);
    flatten_items(index, keys, result.listed);
    leave();
    return result;
  }

 private:
  struct Keys {
    size_t names = 0;
    size_t items = 0;
    lua_Integer last = 0;
  };

  [[noreturn]] void refuse(const std::string& cause) const { throw SceneError(place(), cause); }

  Place place() const { return open_.empty() ? place_ : script_.birthplace(state_, open_.back(), place_); }

  void spend(size_t bytes) {
    script_.need(state_, list_bytes_ += bytes);
    script_.tick(state_);
  }

  std::string text(int index) {
    const std::string_view view = text_at(state_, index);
    spend(view.size());
    return std::string(view);
  }

  Keys enter(int index) {
    // A walk round a cycle repeats itself, so it meets the table that it held half-way down (Floyd).
    const bool cyclic = !open_.empty() && lua_rawequal(state_, open_[open_.size() / 2], index) != 0;
    open_.push_back(index);
    if (cyclic) refuse("this table contains itself");
    if (open_.size() > table_nesting || lua_checkstack(state_, 8) == 0) {
      refuse(fmt::format("nested deeper than the limit of {}", limits::node_nesting));
    }
    if (++tables_ > limits::nodes) {
      refuse(fmt::format("written out, this passes the limit of {:.0f} tables", limits::nodes));
    }
    Keys keys;
    for (lua_pushnil(state_); lua_next(state_, index) != 0; lua_pop(state_, 1)) {
      if (lua_type(state_, -2) == LUA_TSTRING) {
        ++keys.names;
      } else if (lua_isinteger(state_, -2) != 0) {
        ++keys.items;
        const lua_Integer at = lua_tointeger(state_, -2);
        keys.last = std::max(keys.last, at < 1 ? LUA_MAXINTEGER : at);
      } else {
        refuse("a table's keys must be names or whole numbers");
      }
    }
    return keys;
  }

  void leave() { open_.pop_back(); }

  /// Calls `visit` with each item on top of the stack, in order, across any gaps.
  template <typename Visit>
  void each_item(int index, const Keys& keys, Visit visit) {
    std::vector<lua_Integer> scattered;
    if (static_cast<size_t>(keys.last) != keys.items) {
      for (lua_pushnil(state_); lua_next(state_, index) != 0; lua_pop(state_, 1)) {
        if (lua_isinteger(state_, -2) != 0) scattered.push_back(lua_tointeger(state_, -2));
      }
      std::ranges::sort(scattered);
    }
    // A collection may have emptied a weak table since its keys were counted.
    for (size_t i = 0; i < (scattered.empty() ? keys.items : scattered.size()); ++i) {
      lua_rawgeti(state_, index, scattered.empty() ? static_cast<lua_Integer>(i + 1) : scattered[i]);
      visit(lua_gettop(state_));
      lua_pop(state_, 1);
    }
  }

  void flatten_items(int index, const Keys& keys, List& flat) {
    each_item(index, keys, [&](int item) {
      script_.tick(state_);
      if (lua_type(state_, item) == LUA_TTABLE) {
        const Keys inner = enter(item);
        if (inner.names == 0) {
          flatten_items(item, inner, flat);
        } else {
          flat.push_back(record(item, inner));
        }
        leave();
      } else if (lua_toboolean(state_, item) != 0) {
        flat.push_back(value(item));
      }
      if (static_cast<double>(flat.size()) > limits::shapes) {
        refuse(fmt::format("this list passes the limit of {:.0f} shapes", limits::shapes));
      }
    });
  }

  /// Sorted, since Lua's own order changes from run to run.
  std::vector<Member> members(int index, const Keys& keys) {
    std::vector<Member> result;
    result.reserve(keys.names + (open_.size() == 1 ? 1 : 0) + (keys.items > 0 ? 1 : 0));
    for (lua_pushnil(state_); lua_next(state_, index) != 0; lua_pop(state_, 1)) {
      if (lua_type(state_, -2) == LUA_TSTRING) result.push_back({text(-2), {}});
    }
    std::ranges::sort(result, {}, &Member::key);
    for (Member& member : result) {
      push_text(state_, member.key);
      lua_rawget(state_, index);
      member.value = value(-1, member.key);
      if (holds_parts(member.key) && lua_isuserdata(state_, -1) != 0) member.value = List{member.value};
      lua_pop(state_, 1);
    }
    return result;
  }

  static bool holds_parts(std::string_view key) { return key == "objects" || key == "children" || key == "lights"; }

  Value record(int index, const Keys& keys) {
    const size_t outer_bytes = list_bytes_;
    std::vector<Member> named = members(index, keys);
    if (keys.items > 0 && !named.empty()) {
      if (std::ranges::count(named, "type", &Member::key) == 0) {
        refuse(fmt::format("this table mixes a list with keys such as {}; shapes go in objects = {{ ... }}",
                           quote(named.front().key)));
      }
      List children;
      flatten_items(index, keys, children);
      named.push_back({"children", std::move(children)});
    }
    list_bytes_ = outer_bytes;  // From here the table counts itself.
    return script_.keep(state_, std::move(named), place());
  }

  Value list(int index, const Keys& keys, std::string_view key) {
    List items;
    if (holds_parts(key)) {
      flatten_items(index, keys, items);
    } else if (static_cast<size_t>(keys.last) == keys.items) {
      items.reserve(keys.items);
      each_item(index, keys, [&](int item) { items.push_back(value(item, key)); });
    } else {
      refuse(fmt::format("the list {}has a nil in it, or does not start at 1", key.empty() ? "" : quote(key) + " "));
    }
    spend(2 * sizeof(List));
    return items;
  }

  Value table(int index, std::string_view key) {
    const Keys keys = enter(index);
    Value result = keys.names > 0 ? record(index, keys) : list(index, keys, key);
    leave();
    return result;
  }

  lua_State* state_;
  Script& script_;
  const Place& place_;
  std::vector<int> open_;  // The stack indices of the tables being read.
  size_t list_bytes_ = 0;  // Read, and not yet part of a table.
  double tables_ = 0;
};

}  // namespace

Value to_value(lua_State* state, int index, const Place& place) { return Converter(state, place).value(index); }

Value to_document(lua_State* state, int index, const Place& place) {
  Value root = Converter(state, place).value(index, lua_istable(state, index) ? "objects" : "");
  if (!root.is_list()) return root;
  return std::make_shared<Table>(std::vector<Member>{{"objects", root}},
                                 lua_istable(state, index) ? Script::of(state).birthplace(state, index, place) : place);
}

Arguments to_arguments(lua_State* state, int index, const Place& place) {
  return Converter(state, place).arguments(index);
}

void push_value(lua_State* state, const Value& value) {
  luaL_checkstack(state, 4, "the data is nested too deeply");
  Script::of(state).tick(state);
  if (value.is_null()) {
    lua_pushnil(state);
  } else if (value.is_boolean()) {
    lua_pushboolean(state, value.boolean() ? 1 : 0);
  } else if (value.is_number()) {
    // Larger integers could wrap round when multiplied.
    const double number = value.number();
    const bool whole = number == std::floor(number) && std::abs(number) < 0x1p31;
    whole ? lua_pushinteger(state, static_cast<lua_Integer>(number)) : lua_pushnumber(state, number);
  } else if (value.is_text()) {
    push_text(state, value.text());
  } else if (value.is_list()) {
    lua_createtable(state, static_cast<int>(value.size()), 0);
    for (size_t i = 0; i < value.size(); ++i) {
      push_value(state, value[i]);
      lua_rawseti(state, -2, static_cast<lua_Integer>(i) + 1);
    }
  } else {
    lua_createtable(state, 0, static_cast<int>(value.table().members.size()));
    for (const Member& member : value.table().members) {
      push_text(state, member.key);
      lua_pushvalue(state, -1);
      if (lua_rawget(state, -3) != LUA_TNIL)
        throw SceneError(value.table().place, "duplicate key " + quote(member.key));
      lua_pop(state, 1);
      push_value(state, member.value);
      lua_rawset(state, -3);
    }
  }
}

std::string kind_at(lua_State* state, int index) {
  if (lua_isnoneornil(state, index)) return "nil";
  if (vector_at(state, index) != nullptr) return "a vec3";
  const Object* object = object_at(state, index);
  return fmt::format("a {}", object != nullptr ? family_name(object->type->family) : luaL_typename(state, index));
}

}  // namespace isomarch::lua
