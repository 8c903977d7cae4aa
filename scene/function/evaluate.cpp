#include "scene/function/evaluate.hpp"

#include "kernels/function/integers.h"
#include "kernels/function/reals.h"
#include "scene/document/limits.hpp"

#include <algorithm>

namespace isomarch::ir {
namespace {

template <class T>
T from_bits(std::uint32_t bits) {
  if constexpr (std::is_same_v<T, bool>) {
    return bits != 0;
  } else {
    return std::bit_cast<T>(bits);
  }
}

std::uint32_t to_bits(float real) { return bits_of(real); }
std::uint32_t to_bits(bool truth) { return truth ? 1 : 0; }
std::uint32_t to_bits(std::uint32_t integer) { return integer; }

template <class Result, class... Operands>
std::uint32_t call(Result (*operation)(Operands...), const std::array<std::uint32_t, 3>& bits) {
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    return to_bits(operation(from_bits<Operands>(bits[Index])...));
  }
  (std::index_sequence_for<Operands...>());
}

}  // namespace

const OpInfo& info_of(Op op) {
#define INFO(enumerator, name, operands, result, cost) OpInfo{#name, operands, Scalar::result, cost},
  static constexpr std::array all{FOR_EACH_OPERATION(INFO)};
#undef INFO
  return all.at(static_cast<size_t>(op) - static_cast<size_t>(Op::Call) - 1);
}

int cost_of(Op op) {
  if (is_operation(op)) return info_of(op).cost;
  return op >= Op::Perlin ? 300 : op == Op::Select || op == Op::Lookup ? 1 : 0;
}

std::uint32_t apply(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  switch (op) {
#define CASE(enumerator, name, ...) \
  case Op::enumerator:              \
    return call(device::plain_##name, {a, b, c});
    FOR_EACH_OPERATION(CASE)
#undef CASE
    default:
      throw std::logic_error("this term is no operation");
  }
}

std::vector<int> round_costs(const Function& function) {
  std::vector<int> costs(function.loops.size());
  for (const Term& term : function.terms) {
    if (term.loop != 0) ++costs[term.loop - 1];
  }
  for (int& cost : costs) cost = std::max(cost, 8);
  return costs;
}

Evaluator::Evaluator(const Function& function, std::span<const float> uniforms)
    : function_(function),
      uniforms_(uniforms),
      terms_of_loop_(function.loops.size() + 1),
      first_exit_(function.loops.size(), no_term),
      values_(function.terms.size()) {
  for (Id id = 0; id < function.terms.size(); ++id) {
    const Term& term = function[id];
    terms_of_loop_[term.loop].push_back(id);
    if (term.op == Op::Exit) first_exit_[term.number] = std::min(first_exit_[term.number], id);
  }
}

Evaluator::Outcome Evaluator::operator()(const glm::vec3& point) {
  point_ = point;
  work_left_ = limits::loop_work;
  outcome_ = {};
  run_terms(0);
  for (size_t i = 0; i < function_.results.size(); ++i)
    outcome_.results[static_cast<int>(i)] = real_of(values_[function_.results[i]]);
  return outcome_;
}

void Evaluator::run_terms(std::uint32_t loop) {
  for (const Id id : terms_of_loop_[loop]) {
    const Term& term = function_[id];
    if (term.op == Op::Exit && first_exit_[term.number] == id) run_loop(term.number);
    const auto operand = [&](size_t index) {
      return term.operands[index] == no_term ? 0 : values_[term.operands[index]];
    };
    outcome_.cost += cost_of(term.op);
    switch (term.op) {
      case Op::Constant:
        values_[id] = term.number;
        break;
      case Op::Coordinate:
        values_[id] = bits_of(point_[static_cast<int>(term.number)]);
        break;
      case Op::Uniform:
        values_[id] = bits_of(uniforms_[term.number]);
        break;
      case Op::Select:
        values_[id] = operand(operand(0) != 0 ? 1 : 2);
        break;
      case Op::Lookup: {
        const std::vector<std::uint32_t>& table = function_.tables[term.number];
        values_[id] = table[device::clamp_index(operand(0), table.size())];
        break;
      }
      case Op::Carried:
      case Op::Perlin:
      case Op::Ridged:
      case Op::Voronoi:
      case Op::Call:
        break;
      case Op::Exit:
        values_[id] = operand(0);
        break;
      default:
        values_[id] = apply(term.op, operand(0), operand(1), operand(2));
    }
  }
}

void Evaluator::run_loop(std::uint32_t index) {
  const Loop& loop = function_.loops[index];
  const long round_cost = std::max<long>(std::ssize(terms_of_loop_[index + 1]), 8);
  std::vector<std::uint32_t> next(loop.variables.size());
  for (const Loop::Variable& variable : loop.variables) values_[variable.carried] = values_[variable.initial];
  for (;;) {
    run_terms(index + 1);
    if (values_[loop.again] == 0) return;
    if ((work_left_ -= round_cost) < 0) {
      if (outcome_.endless == nullptr) outcome_.endless = &loop;
      return;
    }
    std::ranges::transform(loop.variables, next.begin(), [&](const auto& variable) { return values_[variable.next]; });
    for (size_t i = 0; i < next.size(); ++i) values_[loop.variables[i].carried] = next[i];
  }
}

}  // namespace isomarch::ir
