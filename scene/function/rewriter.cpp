#include "scene/function/rewriter.hpp"

#include "scene/function/evaluate.hpp"
#include "scene/function/ir_builder.hpp"

namespace isomarch::ir {

Function Rewriter::rewrite(const Function& function, const Rule& rule) {
  Rewriter out;
  out.function_ = {.terms = {}, .loops = function.loops, .tables = function.tables, .results = function.results};
  for (Id id = 0; id < function.terms.size(); ++id) {
    Term term = function[id];
    for (Id& operand : term.operands) operand = out.copy_of(operand);
    out.copies_.push_back(rule(out, id, term));
  }
  for (Id& result : out.function_.results) result = out.copy_of(result);
  for (Loop& loop : out.function_.loops) {
    loop.again = out.copy_of(loop.again);
    for (Loop::Variable& variable : loop.variables)
      variable = {out.copy_of(variable.carried), out.copy_of(variable.initial), out.copy_of(variable.next)};
  }
  return without_dead_terms(out.function_);
}

Id Rewriter::add(const Term& term) {
  function_.terms.push_back(term);
  return function_.terms.size() - 1;
}

Id Rewriter::make(Op op, Id a, Id b, Id c) {
  if (op == Op::Negate && function_[a].op == Op::Constant) return real(-real_of(function_[a].number));
  Term term{.op = op, .operands = {a, b, c}};
  for (const Id operand : term.operands) {
    if (operand != no_term) term.loop = std::max(term.loop, function_[operand].loop);
  }
  return add(term);
}

void for_each_need(const Function& function, Id id, const std::function<void(Id)>& use) {
  const Term& term = function[id];
  for (const Id operand : term.operands) {
    if (operand != no_term) use(operand);
  }
  if (term.op == Op::Exit) use(function.loops[term.number].again);
  if (term.op == Op::Carried) {
    const Loop::Variable& variable = function.loops[term.loop - 1].variables[term.number];
    use(variable.initial);
    use(variable.next);
  }
}

std::vector<bool> find_varying(const Function& function) {
  std::vector<std::vector<Id>> users(function.terms.size());
  std::vector<Id> waiting;
  for (Id id = 0; id < function.terms.size(); ++id) {
    for_each_need(function, id, [&](Id need) { users[need].push_back(id); });
    const Op op = function[id].op;
    if (op == Op::Coordinate || (op >= Op::Perlin && op <= Op::Call)) waiting.push_back(id);
  }
  std::vector<bool> varying(function.terms.size());
  while (!waiting.empty()) {
    const Id id = waiting.back();
    waiting.pop_back();
    if (varying[id]) continue;
    varying[id] = true;
    waiting.insert(waiting.end(), users[id].begin(), users[id].end());
  }
  return varying;
}

}  // namespace isomarch::ir
