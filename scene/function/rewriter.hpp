#pragma once

#include "scene/function/ir.hpp"

#include <functional>

namespace isomarch::ir {

/// Copies a function term by term, for a pass that changes some of them.
class Rewriter {
 public:
  /// Is given each term, with its operands already among the new terms. Returns the new term that stands for it.
  using Rule = std::function<Id(Rewriter& out, Id old_id, const Term& term)>;

  static Function rewrite(const Function& function, const Rule& rule);

  Id add(const Term& term);
  /// An operation on reals.
  Id make(Op op, Id a, Id b = no_term, Id c = no_term);
  Id real(float value) { return add({.number = bits_of(value)}); }
  Id negate(Id a) { return (*this)[a].op == Op::Negate ? (*this)[a].operands[0] : make(Op::Negate, a); }

  Term operator[](Id id) const { return function_[id]; }
  /// What stands for an earlier term of the old function.
  Id copy_of(Id old_id) const { return old_id == no_term ? no_term : copies_[old_id]; }

 private:
  Function function_;
  std::vector<Id> copies_;
};

/// Calls `use` with each term that `id` needs directly. An `Exit` needs its loop's condition, and a `Carried` its
/// values.
void for_each_need(const Function& function, Id id, const std::function<void(Id)>& use);

/// Whether each term depends on the point.
std::vector<bool> find_varying(const Function& function);

}  // namespace isomarch::ir
