#pragma once

#include "scene/function/ir.hpp"

#include <map>
#include <optional>
#include <unordered_map>

namespace isomarch::ir {

/// Makes a function term by term. It folds constants, simplifies, and gives equal terms one id. It throws a
/// std::invalid_argument if an operand has the wrong scalar, or is from a loop that has ended and not from `exit`.
class Builder {
 public:
  /// A moment to go back to.
  struct Mark {
    size_t terms;
    size_t loops;
    size_t tables;
    std::uint32_t open_loop;
  };

  Id real(double value);
  Id integer(std::uint32_t bits);
  Id truth(bool value);
  Id constant(Scalar scalar, std::uint32_t bits);
  Id coordinate(int axis);
  Id uniform(std::uint32_t slot);

  /// One of FOR_EACH_OPERATION.
  Id make(Op op, Id a, Id b = no_term, Id c = no_term);
  Id select(Id condition, Id if_true, Id if_false);
  /// `entries` are not empty, and of one scalar. An index outside them is clamped.
  Id pick(const std::vector<Id>& entries, Id index);
  /// `Perlin`, `Ridged`, `Voronoi` or `Call`.
  Id noise(Op op, std::uint32_t row, const std::array<Id, 3>& shift);

  // GLSL's functions of these names, which formulas have too.
  Id fract(Id a);
  Id mod(Id a, Id period);
  Id clamp(Id a, Id low, Id high);
  Id sign(Id a);
  Id exp(Id a);
  Id log(Id a);
  Id tan(Id a);
  Id asin(Id a);
  Id length(const std::vector<Id>& components);

  /// Loops nest. Between `begin_loop` and `end_loop`, `carry` adds a variable and returns it; `initial` is from outside
  /// the loop. `next` has a value for each variable, in their order.
  void begin_loop(const Place& place);
  Id carry(Id initial);
  /// Returns the loop, for `exit`.
  std::uint32_t end_loop(Id again, const std::vector<Id>& next);
  /// `value` after the last round. Call it before the loop around this one ends.
  Id exit(std::uint32_t loop, Id value);

  const Term& operator[](Id id) const { return function_.terms[id]; }
  /// Its bits, if it is a constant.
  std::optional<std::uint32_t> constant_of(Id id) const;
  /// Terms so far, those that turn out to be unused included.
  size_t size() const { return function_.terms.size(); }
  /// How often a term was looked up or made, for a caller that must bound its time.
  size_t requests() const { return requests_; }

  Mark mark() const { return {size(), function_.loops.size(), function_.tables.size(), open_loop_}; }
  /// Drops all that was made since. The loop that was open then must not have ended, nor have got more variables.
  void undo(const Mark& mark);

  /// Holds only what the results need.
  Function finish(std::vector<Id> results) const;

 private:
  struct Hash {
    size_t operator()(const Term& term) const;
  };

  Id add(Term term);
  /// Throws unless the term may be an operand here.
  Scalar scalar_of(Id id) const;
  void check(Id id, Scalar scalar) const;
  bool is(Id id, float value) const;
  /// Each gives `no_term` where it has nothing simpler.
  Id simplify_real(Op op, Id a, Id b, Id c);
  Id simplify_logic(Op op, Id a, Id b);
  Id whole_power(Id base, int exponent);

  Function function_;
  std::unordered_map<Term, Id, Hash> known_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> known_tables_;
  std::vector<bool> never_negative_;
  /// By the index of a loop.
  std::vector<bool> has_ended_;
  std::uint32_t open_loop_ = 0;
  size_t requests_ = 0;
};

/// Without the terms, variables, loops and tables that the results do not need.
Function without_dead_terms(const Function& function);

}  // namespace isomarch::ir
