#include "scene/function/passes.hpp"

#include "scene/function/evaluate.hpp"
#include "scene/function/rewriter.hpp"

#include <algorithm>

namespace isomarch::ir {
namespace {

std::vector<int> count_uses(const Function& function) {
  std::vector<int> uses(function.terms.size());
  for (Id id = 0; id < function.terms.size(); ++id) for_each_need(function, id, [&](Id need) { ++uses[need]; });
  for (const Id result : function.results) ++uses[result];
  return uses;
}

/// ±product + addend as one operation, or `no_term` if `product` is none.
Id fuse(Rewriter& out, Id product, bool negated, Id addend) {
  const Term term = out[product];
  const Id factor = term.operands[0];
  if (term.op == Op::Negate) return fuse(out, factor, !negated, addend);
  if (term.op == Op::Multiply)
    return out.make(Op::MultiplyAdd, factor, negated ? out.negate(term.operands[1]) : term.operands[1], addend);
  if (term.op != Op::Square) return no_term;
  // A square stays one, since its bounds are tighter than a product's.
  return negated ? out.negate(out.make(Op::MultiplyAdd, factor, factor, out.negate(addend)))
                 : out.make(Op::MultiplyAdd, factor, factor, addend);
}

}  // namespace

int total_cost(const Function& function) {
  int cost = 0;
  for (const Term& term : function.terms) cost += cost_of(term.op);
  return cost;
}

Function invert_divisors(const Function& function) {
  const std::vector<bool> varying = find_varying(function);
  return Rewriter::rewrite(function, [&](Rewriter& out, Id id, const Term& term) {
    if (term.op != Op::Divide || !varying[id] || varying[function[id].operands[1]]) return out.add(term);
    const Term divisor = out[term.operands[1]];
    const Id reciprocal = divisor.op == Op::Constant ? out.real(1 / real_of(divisor.number))
                                                     : out.make(Op::Divide, out.real(1), term.operands[1]);
    return out.make(Op::Multiply, term.operands[0], reciprocal);
  });
}

Function hoist_uniforms(const Function& function, std::vector<Id>& hoisted) {
  const std::vector<bool> varying = find_varying(function);
  std::vector<bool> wanted(function.terms.size());
  for (const Id result : function.results) wanted[result] = true;
  // From the results down, through all that stays on the device.
  const auto stays = [&](Id id) { return varying[id] || function[id].loop != 0 || function[id].op == Op::Constant; };
  for (std::vector<Id> waiting = function.results; !waiting.empty();) {
    const Id id = waiting.back();
    waiting.pop_back();
    if (!stays(id)) continue;
    for_each_need(function, id, [&](Id need) {
      if (!wanted[need]) waiting.push_back(need);
      wanted[need] = true;
    });
  }
  return Rewriter::rewrite(function, [&](Rewriter& out, Id id, const Term& term) {
    if (stays(id) || !wanted[id]) return out.add(term);
    hoisted.push_back(id);
    return out.add(
        {.op = Op::Uniform, .scalar = term.scalar, .number = static_cast<std::uint32_t>(hoisted.size() - 1)});
  });
}

Function fuse_products(const Function& function) {
  return Rewriter::rewrite(function, [&](Rewriter& out, Id, const Term& term) {
    if (term.op != Op::Add && term.op != Op::Subtract) return out.add(term);
    const bool subtracts = term.op == Op::Subtract;
    const auto [a, b, none] = term.operands;
    Id fused = fuse(out, b, subtracts, a);
    if (fused == no_term) fused = fuse(out, a, false, subtracts ? out.negate(b) : b);
    return fused != no_term ? fused : out.add(term);
  });
}

Function group_extrema(const Function& function, int group_cost) {
  const std::vector<int> uses = count_uses(function);
  // With an equal share of each operand that has several users.
  std::vector<double> costs(function.terms.size());
  std::vector<bool> is_link(function.terms.size());
  for (Id id = 0; id < function.terms.size(); ++id) {
    const Term& term = function[id];
    costs[id] = cost_of(term.op);
    for (const Id operand : term.operands) {
      if (operand == no_term) continue;
      costs[id] += costs[operand] / uses[operand];
      is_link[operand] = function[operand].op == term.op && uses[operand] == 1 && term.loop == 0;
    }
  }
  return Rewriter::rewrite(function, [&](Rewriter& out, Id id, const Term& term) {
    const bool ends_run = (term.op == Op::Min || term.op == Op::Max) && term.loop == 0 && !is_link[id];
    if (!ends_run || costs[id] < 2 * group_cost) return out.add(term);
    std::vector<Id> leaves;
    for (std::vector<Id> waiting{id}; !waiting.empty();) {
      const Id next = waiting.back();
      waiting.pop_back();
      if (next == id || is_link[next]) {
        waiting.insert(waiting.end(), {function[next].operands[0], function[next].operands[1]});
      } else {
        leaves.push_back(next);
      }
    }
    std::ranges::sort(leaves);  // What is written side by side mostly lies side by side.

    const auto join = [&](Id a, Id b) { return a == no_term ? b : out.make(term.op, a, b); };
    Id whole = no_term;
    Id group = no_term;
    double cost = 0;
    for (const Id leaf : leaves) {
      group = join(group, out.copy_of(leaf));
      cost += costs[leaf] / uses[leaf] + cost_of(term.op);
      if (cost < group_cost && leaf != leaves.back()) continue;
      whole = join(whole, group);
      group = no_term;
      cost = 0;
    }
    return whole;
  });
}

Function copy_trivial_terms(const Function& function) {
  constexpr int most_steps = 3;
  std::vector<int> steps(function.terms.size());
  for (Id id = 0; id < function.terms.size(); ++id) {
    const Term& term = function[id];
    const bool is_leaf = term.op <= Op::Uniform;
    steps[id] = is_leaf ? 0 : is_operation(term.op) && term.loop == 0 ? cost_of(term.op) : most_steps + 1;
    for (const Id operand : term.operands) {
      if (operand != no_term) steps[id] = std::min(steps[id] + steps[operand], most_steps + 1);
    }
  }
  const std::function<Id(Rewriter&, Id)> fresh = [&](Rewriter& out, Id id) {
    if (id == no_term || function[id].op <= Op::Uniform || steps[id] > most_steps) return out.copy_of(id);
    Term term = function[id];
    const bool squares = term.operands[0] == term.operands[1];
    for (size_t i = 0; i < term.operands.size(); ++i)
      term.operands[i] = i == 1 && squares ? term.operands[0] : fresh(out, term.operands[i]);
    return out.add(term);
  };
  return Rewriter::rewrite(function, [&](Rewriter& out, Id id, Term term) {
    const auto& operands = function[id].operands;
    for (size_t i = 0; i < operands.size() && term.loop == 0 && steps[id] > most_steps; ++i)
      term.operands[i] = i == 1 && operands[0] == operands[1] ? term.operands[0] : fresh(out, operands[i]);
    return out.add(term);
  });
}

}  // namespace isomarch::ir
