#pragma once

#include "scene/document/schema.hpp"
#include "scene/math/transform.hpp"

namespace isomarch {

/// A validated table; or a join, which only points at its operands until `Builder::table_of` needs it. That keeps a
/// long run of one operator linear, and makes it one flat node.
struct Operand {
  const Type* type = nullptr;
  TablePtr table{};
  double leaves = 0;
  // Where there is no table yet.
  Operand* left = nullptr;
  Operand* right = nullptr;
  Place place{};

  static Operand of(TablePtr table);

  bool is_empty_union() const;
};

/// Makes the tables of a document for a reader of any language. All that it takes and gives is validated, and it
/// changes no table: it gives a copy. A mistake is a SceneError.
class Builder {
 public:
  virtual ~Builder() = default;

  /// `subjects` are the children, or for a type that takes a profile, the parts of it; other types take none.
  /// An operator such as `union`, named for solids, gives way to its twin if the first child is a profile.
  TablePtr make(const Type& named, std::vector<Member> members, List subjects, const Place& place);

  /// These act on a node or a profile, after its placement so far. A chain of them stays one node.
  TablePtr translated(const Table& shape, const Vec3& shift);
  TablePtr rotated(const Table& shape, const Vec3& degrees);
  /// A profile has no scale.
  TablePtr scaled(const Table& node, const Vec3& factors);

  /// Gives `material` to all in `node` that has none. That may be nothing, and then the result is `node` itself.
  TablePtr with_material(const TablePtr& node, Value material, const Place& place);

  /// The "union", "difference" or "intersection" of two nodes or two profiles. The caller keeps both alive, and where
  /// they are, until the result has its table.
  Operand join(std::string_view name, Operand& left, Operand& right);
  const TablePtr& table_of(Operand& operand);

 private:
  /// What the reader is at, for errors. It may be slow to find, so it is asked only when it is needed.
  virtual Place here() const { return {}; }
  /// Every table comes from here, so that a reader can count their memory.
  virtual TablePtr allocate(std::vector<Member> members, const Place& place);

  TablePtr validated(const Type& type, std::vector<Member> members, const Place& place);
  TablePtr changed(const Table& shape, std::initializer_list<Member> changes);
  TablePtr transformed(const Table& node, const Transform& outer);
};

}  // namespace isomarch
