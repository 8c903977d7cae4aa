#include "scene/function/ir_builder.hpp"

namespace isomarch::ir {
namespace {

std::vector<bool> find_live_terms(const Function& function) {
  std::vector<bool> live(function.terms.size());
  std::vector<Id> waiting = function.results;
  while (!waiting.empty()) {
    const Id id = waiting.back();
    waiting.pop_back();
    if (id == no_term || live[id]) continue;
    live[id] = true;
    const Term& term = function[id];
    waiting.insert(waiting.end(), term.operands.begin(), term.operands.end());
    if (term.op == Op::Exit) waiting.push_back(function.loops[term.number].again);
    if (term.op == Op::Carried) {
      const Loop::Variable& variable = function.loops[term.loop - 1].variables[term.number];
      waiting.insert(waiting.end(), {variable.initial, variable.next});
    }
  }
  return live;
}

}  // namespace

Function without_dead_terms(const Function& function) {
  const std::vector<bool> live = find_live_terms(function);
  std::vector<Id> new_id(function.terms.size(), no_term);
  std::vector<bool> live_loops(function.loops.size());
  for (Id id = 0, count = 0; id < live.size(); ++id) {
    if (!live[id]) continue;
    new_id[id] = count++;
    if (function[id].op == Op::Exit) live_loops[function[id].number] = true;
  }

  Function kept;
  std::vector<std::uint32_t> new_loop(function.loops.size() + 1);
  for (size_t i = 0; i < function.loops.size(); ++i) {
    if (!live_loops[i]) continue;
    const Loop& loop = function.loops[i];
    kept.loops.push_back({.parent = new_loop[loop.parent], .again = new_id[loop.again], .place = loop.place});
    new_loop[i + 1] = kept.loops.size();
  }
  std::vector<std::uint32_t> new_table(function.tables.size(), no_term);
  for (Id id = 0; id < live.size(); ++id) {
    if (!live[id]) continue;
    Term term = function[id];
    for (Id& operand : term.operands) operand = operand == no_term ? no_term : new_id[operand];
    if (term.op == Op::Carried) {
      const Loop::Variable& variable = function.loops[term.loop - 1].variables[term.number];
      auto& variables = kept.loops[new_loop[term.loop] - 1].variables;
      term.number = variables.size();
      variables.push_back({new_id[id], new_id[variable.initial], new_id[variable.next]});
    } else if (term.op == Op::Exit) {
      term.number = new_loop[term.number + 1] - 1;
    } else if (term.op == Op::Lookup) {
      if (new_table[term.number] == no_term) {
        new_table[term.number] = kept.tables.size();
        kept.tables.push_back(function.tables[term.number]);
      }
      term.number = new_table[term.number];
    }
    term.loop = new_loop[term.loop];
    kept.terms.push_back(term);
  }
  for (const Id result : function.results) kept.results.push_back(new_id[result]);
  return kept;
}

}  // namespace isomarch::ir
