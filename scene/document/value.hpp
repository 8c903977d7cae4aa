#pragma once

#include "scene/document/error.hpp"
#include "scene/math/space.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace isomarch {

class Value;
struct Table;
struct Type;
using List = std::vector<Value>;
using TablePtr = std::shared_ptr<Table>;

/// What a scene file holds, whether it is spelt in JSON or Lua. Copies share their lists and tables.
/// The accessors assume that the schema has checked the value.
class Value {
 public:
  Value() = default;
  Value(bool flag) : held_(flag) {}
  Value(double number) : held_(number) {}
  Value(int number) : held_(static_cast<double>(number)) {}
  Value(const Vec3& triple) : held_(triple) {}
  Value(std::string text) : held_(std::move(text)) {}
  Value(const char* text) : held_(std::string(text)) {}
  Value(TablePtr table) : held_(std::move(table)) {}
  Value(List items);

  bool is_null() const { return held_.index() == 0; }
  bool is_boolean() const { return std::holds_alternative<bool>(held_); }
  bool is_number() const { return std::holds_alternative<double>(held_); }
  bool is_text() const { return std::holds_alternative<std::string>(held_); }
  bool is_table() const { return std::holds_alternative<TablePtr>(held_); }
  bool is_list() const { return is_triple() || std::holds_alternative<ListPtr>(held_); }
  /// A list of three numbers. Most lists are, so it is held inline and has no `items()`.
  bool is_triple() const { return std::holds_alternative<Vec3>(held_); }

  bool boolean() const { return std::get<bool>(held_); }
  double number() const { return std::get<double>(held_); }
  int integer() const { return static_cast<int>(number()); }
  const std::string& text() const { return std::get<std::string>(held_); }
  const TablePtr& table_ptr() const { return std::get<TablePtr>(held_); }
  const Table& table() const { return *table_ptr(); }
  List& items() const { return *std::get<ListPtr>(held_); }

  /// The length and elements of any list.
  size_t size() const { return is_triple() ? 3 : items().size(); }
  Value operator[](size_t index) const;

  /// One number stands for all axes.
  Vec2 vec2() const;
  Vec3 vec3() const;
  /// Linear RGB from a number, a triple or "#rrggbb".
  Vec3 color() const;

 private:
  friend struct Table;
  using ListPtr = std::shared_ptr<List>;
  std::variant<std::monostate, bool, double, Vec3, std::string, ListPtr, TablePtr> held_;
};

struct Member {
  std::string key;
  Value value;
};

/// Keys with values: a node, a material, a document. Nothing changes it once it is validated, so it may be shared.
struct Table {
  std::vector<Member> members;
  Place place;
  /// Set by validation. The "type" key, where there is one, stays among the members.
  const Type* type = nullptr;
  /// Set by validation: the leaves below, counting copies, and the levels of tables below.
  double leaves = 0;
  int height = 0;

  Table() = default;
  Table(std::vector<Member> given, Place where) : members(std::move(given)), place(std::move(where)) {}
  Table(const Table&) = default;
  Table& operator=(const Table&) = default;
  /// Uses no recursion, since trees may be deeper than the stack.
  ~Table();

  /// The value that the file gives, or null.
  const Value* find(std::string_view key) const;
  /// The value that the file gives, else the schema's default, which may be a null value.
  const Value& operator[](std::string_view key) const;
  /// Adds or replaces a member.
  void set(std::string_view key, Value value);
};

}  // namespace isomarch
