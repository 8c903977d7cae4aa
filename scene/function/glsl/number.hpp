#pragma once

#include "scene/function/ir_builder.hpp"

namespace isomarch::glsl {

/// A term with C's operators, so that GLSL's functions can be written as its specification has them. Integers are
/// unsigned to these, and a literal takes the scalar of the term beside it.
class Number {
 public:
  Number(ir::Builder& builder, ir::Id id) : builder_(&builder), id_(id) {}

  ir::Id id() const { return id_; }
  ir::Builder& builder() const { return *builder_; }
  ir::Scalar scalar() const { return (*builder_)[id_].scalar; }

  Number with(ir::Id id) const { return {*builder_, id}; }
  Number real(double value) const { return with(builder_->real(value)); }
  Number integer(std::uint32_t bits) const { return with(builder_->integer(bits)); }
  Number like(Number other) const { return other; }
  Number like(double value) const {
    return is_real() ? real(value) : integer(static_cast<std::uint32_t>(static_cast<std::int64_t>(value)));
  }

  Number apply(ir::Op op) const { return with(builder_->make(op, id_)); }
  Number apply(ir::Op op, auto second) const { return with(builder_->make(op, id_, like(second).id_)); }
  /// This truth picks one of them.
  Number choose(Number if_true, auto if_false) const {
    return with(builder_->select(id_, if_true.id_, if_true.like(if_false).id_));
  }

  Number operator+(auto b) const { return apply(is_real() ? ir::Op::Add : ir::Op::IntAdd, b); }
  Number operator-(auto b) const { return apply(is_real() ? ir::Op::Subtract : ir::Op::IntSubtract, b); }
  Number operator*(auto b) const { return apply(is_real() ? ir::Op::Multiply : ir::Op::IntMultiply, b); }
  Number operator/(auto b) const { return apply(is_real() ? ir::Op::Divide : ir::Op::UintDivide, b); }
  Number operator-() const { return is_real() ? apply(ir::Op::Negate) : integer(0) - *this; }
  Number operator&(auto b) const { return apply(is_truth() ? ir::Op::And : ir::Op::BitAnd, b); }
  Number operator|(auto b) const { return apply(is_truth() ? ir::Op::Or : ir::Op::BitOr, b); }
  Number operator^(auto b) const { return apply(ir::Op::BitXor, b); }
  Number operator~() const { return is_truth() ? apply(ir::Op::Not) : *this ^ -1; }
  Number operator<<(auto b) const { return apply(ir::Op::ShiftLeft, b); }
  Number operator>>(auto b) const { return apply(ir::Op::UintShiftRight, b); }
  Number operator<(auto b) const { return apply(is_real() ? ir::Op::Less : ir::Op::UintLess, b); }
  Number equals(auto b) const {
    return is_truth() ? choose(like(b), ~like(b)) : apply(is_real() ? ir::Op::Equal : ir::Op::IntEqual, b);
  }

 private:
  bool is_real() const { return scalar() == ir::Scalar::Real; }
  bool is_truth() const { return scalar() == ir::Scalar::Truth; }

  ir::Builder* builder_;
  ir::Id id_;
};

/// The scalars of a value.
using Numbers = std::vector<Number>;

}  // namespace isomarch::glsl
