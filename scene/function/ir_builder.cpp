#include "scene/function/ir_builder.hpp"

#include "scene/function/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isomarch::ir {
namespace {

/// Higher powers take more multiplications than a logarithm and an exponential cost.
constexpr float largest_multiplied_power = 16;

bool commutes(Op op) {
  using enum Op;
  constexpr std::array all{Add,    Multiply,    Min,    Max,   Equal,  And,     Or,
                           IntAdd, IntMultiply, BitAnd, BitOr, BitXor, IntEqual};
  return std::ranges::count(all, op) > 0;
}

Scalar operand_scalar(Op op) {
  using enum Op;
  if (op == Not || op == And || op == Or) return Scalar::Truth;
  return (op >= IntAdd && op <= UintToReal) || op == BitsToReal ? Scalar::Integer : Scalar::Real;
}

}  // namespace

size_t Builder::Hash::operator()(const Term& term) const {
  size_t hash = static_cast<size_t>(term.op) + (size_t{term.number} << 8) + (size_t{term.loop} << 40);
  for (const Id operand : term.operands) hash = hash * 0x9e3779b97f4a7c15 + operand;
  return hash;
}

Id Builder::add(Term term) {
  ++requests_;
  for (const Id operand : term.operands) {
    if (operand != no_term && term.op != Op::Exit) term.loop = std::max(term.loop, (*this)[operand].loop);
  }
  const auto [entry, is_new] = known_.try_emplace(term, size());
  if (!is_new) return entry->second;
  function_.terms.push_back(term);

  const auto operand = [&](size_t index) -> bool { return never_negative_[term.operands.at(index)]; };
  using enum Op;
  const Op op = term.op;
  const bool keeps_sign = op == Add || op == Multiply || op == Divide || op == Min;
  never_negative_.push_back((op == Constant && real_of(term.number) >= 0) || op == Square || op == Abs ||
                            op == Length || op == Exp2 || op == Ease || (keeps_sign && operand(0) && operand(1)) ||
                            (op == Max && (operand(0) || operand(1))) || (op == RealToInt && operand(0)));
  return entry->second;
}

Scalar Builder::scalar_of(Id id) const {
  if (id >= size() || ((*this)[id].loop != 0 && has_ended_[(*this)[id].loop - 1]))
    throw std::invalid_argument("an operand is missing, or from a loop that has ended");
  return (*this)[id].scalar;
}

void Builder::check(Id id, Scalar scalar) const {
  if (scalar_of(id) != scalar) throw std::invalid_argument("an operand has the wrong scalar");
}

Id Builder::constant(Scalar scalar, std::uint32_t bits) { return add({.scalar = scalar, .number = bits}); }
Id Builder::real(double value) { return constant(Scalar::Real, bits_of(static_cast<float>(value))); }
Id Builder::integer(std::uint32_t bits) { return constant(Scalar::Integer, bits); }
Id Builder::truth(bool value) { return constant(Scalar::Truth, value ? 1 : 0); }
Id Builder::coordinate(int axis) { return add({.op = Op::Coordinate, .number = static_cast<std::uint32_t>(axis)}); }
Id Builder::uniform(std::uint32_t slot) { return add({.op = Op::Uniform, .number = slot}); }

std::optional<std::uint32_t> Builder::constant_of(Id id) const {
  return (*this)[id].op == Op::Constant ? std::optional((*this)[id].number) : std::nullopt;
}

bool Builder::is(Id id, float value) const {
  return (*this)[id].op == Op::Constant && real_of((*this)[id].number) == value;
}

Id Builder::make(Op op, Id a, Id b, Id c) {
  const std::array operands{a, b, c};
  for (int i = 0; i < info_of(op).operands; ++i) check(operands.at(i), operand_scalar(op));
  const auto bits = [&](Id id) { return id == no_term ? std::optional<std::uint32_t>(0) : constant_of(id); };
  const Scalar scalar = info_of(op).result;
  if (const auto x = bits(a), y = bits(b), z = bits(c); x && y && z) return constant(scalar, apply(op, *x, *y, *z));
  // A constant goes second.
  if (commutes(op) && (constant_of(a) || (!constant_of(b) && a > b))) std::swap(a, b);
  const Id simpler = scalar == Scalar::Real ? simplify_real(op, a, b, c) : simplify_logic(op, a, b);
  return simpler != no_term ? simpler : add({op, scalar, {a, b, c}});
}

// As a GPU's compiler does, this takes every number for finite.
Id Builder::simplify_real(Op op, Id a, Id b, Id c) {
  using enum Op;
  const Term first = (*this)[a];
  const Term second = b == no_term ? Term{.op = Coordinate} : (*this)[b];
  const float number = real_of(second.number);
  switch (op) {
    case Add:
      if (second.op == Negate) return make(Subtract, a, second.operands[0]);
      if (first.op == Negate) return make(Subtract, b, first.operands[0]);
      return is(b, 0) ? a : no_term;
    case Subtract:
      if (second.op == Negate) return make(Add, a, second.operands[0]);
      return is(b, 0) ? a : is(a, 0) ? make(Negate, b) : no_term;
    case Multiply:
      return is(b, 0) ? b : is(b, 1) ? a : is(b, -1) ? make(Negate, a) : a == b ? make(Square, a) : no_term;
    case Divide:
      return is(b, 1) ? a : no_term;
    case Negate:
      return first.op == Negate ? first.operands[0] : no_term;
    case Abs:
      if (never_negative_[a]) return a;
      return first.op == Negate ? make(Abs, first.operands[0]) : no_term;
    case Square:
      return first.op == Negate || first.op == Abs ? make(Square, first.operands[0]) : no_term;
    case Min:
    case Max:
      return a == b ? a : no_term;
    case Mix:
      return a == b || is(c, 0) ? a : is(c, 1) ? b : no_term;
    case Floor:
      return first.op == Floor ? a : no_term;
    case Sqrt:
      if (first.op == Square) return make(Abs, first.operands[0]);
      return never_negative_[a] ? make(Length, a) : no_term;
    case Power:
      if (second.op != Constant) return no_term;
      if (number == 0.5F) return make(Sqrt, a);
      return number == std::floor(number) && std::abs(number) <= largest_multiplied_power
                 ? whole_power(a, static_cast<int>(number))
                 : no_term;
    default:
      return no_term;
  }
}

Id Builder::simplify_logic(Op op, Id a, Id b) {
  using enum Op;
  const Term first = (*this)[a];
  if (op == Not) return first.op == Not ? first.operands[0] : no_term;
  const std::optional<std::uint32_t> bits = b == no_term ? std::nullopt : constant_of(b);
  if (op == And || op == Or) {
    if (bits) return (*bits != 0) == (op == And) ? a : b;
    const auto negates = [&](Id x, Id y) { return (*this)[x].op == Not && (*this)[x].operands[0] == y; };
    if (negates(a, b) || negates(b, a)) return truth(op == Or);
    return a == b ? a : no_term;
  }
  if (op == IntLess && bits == 0U && never_negative_[a]) return truth(false);
  const bool zero_is_neutral = op == IntAdd || op == IntSubtract || op == BitOr || op == BitXor;
  return (zero_is_neutral && bits == 0U) || (op == IntMultiply && bits == 1U) ? a : no_term;
}

Id Builder::whole_power(Id base, int exponent) {
  if (exponent < 0) return make(Op::Divide, real(1), whole_power(base, -exponent));
  if (exponent == 0) return real(1);
  const Id even = make(Op::Square, whole_power(base, exponent / 2));
  return exponent % 2 == 0 ? even : make(Op::Multiply, even, base);
}

Id Builder::select(Id condition, Id if_true, Id if_false) {
  using enum Op;
  check(condition, Scalar::Truth);
  check(if_false, scalar_of(if_true));
  const Term test = (*this)[condition];
  if (test.op == Constant) return test.number != 0 ? if_true : if_false;
  if (test.op == Not) return select(test.operands[0], if_false, if_true);
  const auto same_test = [&](Id id) { return (*this)[id].op == Select && (*this)[id].operands[0] == condition; };
  if (same_test(if_true)) if_true = (*this)[if_true].operands[1];
  if (same_test(if_false)) if_false = (*this)[if_false].operands[2];
  if (if_true == condition) if_true = truth(true);
  if (if_false == condition) if_false = truth(false);
  if (if_true == if_false) return if_true;

  const Scalar scalar = (*this)[if_true].scalar;
  if (scalar == Scalar::Truth) {
    if (const auto bits = constant_of(if_true))
      return *bits != 0 ? make(Or, condition, if_false) : make(And, make(Not, condition), if_false);
    if (const auto bits = constant_of(if_false))
      return *bits != 0 ? make(Or, make(Not, condition), if_true) : make(And, condition, if_true);
  }
  // A minimum is known to be continuous, and a branch is not.
  if (test.op == Less || test.op == LessOrEqual) {
    if (test.operands[0] == if_true && test.operands[1] == if_false) return make(Min, if_true, if_false);
    if (test.operands[0] == if_false && test.operands[1] == if_true) return make(Max, if_true, if_false);
  }
  return add({Select, scalar, {condition, if_true, if_false}});
}

Id Builder::pick(const std::vector<Id>& entries, Id index) {
  check(index, Scalar::Integer);
  for (const Id entry : entries) check(entry, scalar_of(entries[0]));
  if (const auto bits = constant_of(index))
    return entries[std::clamp<long>(static_cast<std::int32_t>(*bits), 0, std::ssize(entries) - 1)];
  if (entries.size() > 2 && std::ranges::all_of(entries, [&](Id id) { return constant_of(id).has_value(); })) {
    std::vector<std::uint32_t> table(entries.size());
    std::ranges::transform(entries, table.begin(), [&](Id id) { return (*this)[id].number; });
    const auto [known, is_new] = known_tables_.try_emplace(table, function_.tables.size());
    if (is_new) function_.tables.push_back(std::move(table));
    return add({Op::Lookup, (*this)[entries[0]].scalar, {index, no_term, no_term}, known->second});
  }
  Id picked = entries[0];
  for (size_t i = 1; i < entries.size(); ++i) picked = select(make(Op::IntLess, index, integer(i)), picked, entries[i]);
  return picked;
}

Id Builder::noise(Op op, std::uint32_t row, const std::array<Id, 3>& shift) {
  return add({op, Scalar::Real, shift, row});
}

Id Builder::fract(Id a) { return make(Op::Subtract, a, make(Op::Floor, a)); }

Id Builder::mod(Id a, Id period) {
  return make(Op::Subtract, a, make(Op::Multiply, period, make(Op::Floor, make(Op::Divide, a, period))));
}

Id Builder::clamp(Id a, Id low, Id high) { return make(Op::Min, make(Op::Max, a, low), high); }

Id Builder::sign(Id a) {
  const Id zero = real(0);
  const Id one = real(1);
  const Id not_above = select(make(Op::Less, a, zero), make(Op::Negate, one), zero);
  return select(make(Op::Less, zero, a), one, not_above);
}

Id Builder::exp(Id a) { return make(Op::Exp2, make(Op::Multiply, a, real(std::numbers::log2e))); }

Id Builder::log(Id a) {
  const Id binary = make(Op::Log2, a);
  return make(Op::Multiply, binary, real(std::numbers::ln2));
}

Id Builder::tan(Id a) {
  const Id sine = make(Op::Sin, a);
  return make(Op::Divide, sine, make(Op::Cos, a));
}

Id Builder::asin(Id a) {
  const Id angle = make(Op::Acos, a);
  return make(Op::Subtract, real(std::numbers::pi / 2), angle);
}

Id Builder::length(const std::vector<Id>& components) {
  Id sum = real(0);
  for (const Id component : components) sum = make(Op::Add, sum, make(Op::Square, component));
  return make(Op::Sqrt, sum);
}

void Builder::begin_loop(const Place& place) {
  function_.loops.push_back({.parent = open_loop_, .place = place});
  has_ended_.push_back(false);
  open_loop_ = function_.loops.size();
}

Id Builder::carry(Id initial) {
  auto& variables = function_.loops[open_loop_ - 1].variables;
  const Id carried = add({.op = Op::Carried,
                          .scalar = scalar_of(initial),
                          .number = static_cast<std::uint32_t>(variables.size()),
                          .loop = open_loop_});
  variables.push_back({carried, initial});
  return carried;
}

std::uint32_t Builder::end_loop(Id again, const std::vector<Id>& next) {
  const std::uint32_t index = open_loop_ - 1;
  Loop& loop = function_.loops[index];
  check(again, Scalar::Truth);
  loop.again = again;
  for (size_t i = 0; i < loop.variables.size(); ++i) {
    check(next.at(i), scalar_of(loop.variables[i].carried));
    loop.variables[i].next = next[i];
  }
  has_ended_[index] = true;
  open_loop_ = loop.parent;
  return index;
}

Id Builder::exit(std::uint32_t loop, Id value) {
  const Term term = (*this)[value];
  if (term.loop != loop + 1) return value;
  if (term.op == Op::Carried) {
    const Loop::Variable& variable = function_.loops[loop].variables[term.number];
    if (variable.next == value) return variable.initial;
  }
  return add({Op::Exit, term.scalar, {value, no_term, no_term}, loop, function_.loops[loop].parent});
}

void Builder::undo(const Mark& mark) {
  for (; size() > mark.terms; function_.terms.pop_back()) known_.erase(function_.terms.back());
  never_negative_.resize(mark.terms);
  function_.loops.resize(mark.loops);
  has_ended_.resize(mark.loops);
  for (auto& tables = function_.tables; tables.size() > mark.tables; tables.pop_back())
    known_tables_.erase(tables.back());
  open_loop_ = mark.open_loop;
}

Function Builder::finish(std::vector<Id> results) const {
  for (const Id result : results) scalar_of(result);
  Function whole = function_;
  whole.results = std::move(results);
  return without_dead_terms(whole);
}

}  // namespace isomarch::ir
