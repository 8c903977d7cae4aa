#include "scene/function/bounds_code.hpp"

#include "scene/function/evaluate.hpp"
#include "scene/function/schedule.hpp"

#include <algorithm>
#include <map>

namespace isomarch::ir {
namespace {

using namespace device;

/// An instruction whose slots are yet to be chosen. Its operands are terms where `reads` says so, and else as they are.
struct Draft {
  uint code = CODE_END;
  std::array<uint, 3> operands{POOL_OPERAND, POOL_OPERAND, POOL_OPERAND};
  std::array<bool, 3> reads{};
  Id result = no_term;
  std::array<GateSet, 2> gates{};
};

class Writer {
 public:
  Writer(const Function& function, const Gates& gates, size_t uniforms)
      : function_(function),
        gates_(gates),
        steps_(schedule(function, gates)),
        uniforms_(uniforms),
        values_(function.terms.size()) {}

  BoundsCode write() && {
    write_steps(0);
    add(CODE_END, {function_.results[0]}, no_term);
    assign_slots();
    return std::move(code_);
  }

 private:
  uint pool_operand(std::uint32_t bits) {
    const auto [entry, is_new] = constants_.try_emplace(bits, uniforms_ + code_.constants.size());
    if (is_new) code_.constants.push_back(bits);
    return POOL_OPERAND + entry->second;
  }

  /// Operands that are not given are 0.
  Draft& add(uint code, const std::vector<Id>& operands, Id result) {
    Draft draft{.code = code, .result = result};
    for (size_t i = 0; i < draft.operands.size(); ++i) {
      const Id id = i < operands.size() ? operands[i] : no_term;
      const Term term = id == no_term ? Term{} : id < function_.terms.size() ? function_[id] : Term{.op = Op::Carried};
      draft.reads.at(i) = term.op > Op::Uniform;
      draft.operands.at(i) = term.op == Op::Constant     ? pool_operand(term.number)
                             : term.op == Op::Uniform    ? POOL_OPERAND + term.number
                             : term.op == Op::Coordinate ? term.number
                                                         : id;
    }
    return drafts_.emplace_back(draft);
  }

  void land_here(size_t jump) { drafts_[jump].operands[2] = drafts_.size(); }

  /// Cells of one brick share their gates, but not their branches. So they take both of those, and stay in step.
  void write_steps(std::uint32_t loop) {
    const std::vector<Step>& steps = steps_[loop];
    for (auto step = steps.begin(); step != steps.end();) {
      const GateSet gates = step->guard.gates;
      const size_t skip = drafts_.size();
      if (gates != 0) drafts_.push_back({CODE_SKIP_SHUT, {static_cast<uint>(gates), static_cast<uint>(gates >> 32)}});
      for (; step != steps.end() && step->guard.gates == gates; ++step) {
        if (step->runs_loop) {
          write_loop(function_[step->term].number, step->guard.conditions);
        } else if (function_[step->term].op != Op::Exit) {
          write_term(step->term);
        }
      }
      if (gates != 0) land_here(skip);
    }
  }

  void write_loop(std::uint32_t index, const std::vector<Condition>& conditions) {
    const Loop& loop = function_.loops[index];
    const size_t first_skip = drafts_.size();
    for (const Condition& condition : conditions)
      add(CODE_SKIP_UNLESS, {condition.truth}, no_term).operands[1] = condition.holds ? 1 : 0;
    for (const Loop::Variable& variable : loop.variables) add(CODE_COPY, {variable.initial}, variable.carried);
    const size_t start = drafts_.size();
    write_steps(index + 1);
    const size_t test = drafts_.size();
    add(CODE_LOOP_TEST, {loop.again}, no_term).operands[1] = round_costs(function_)[index];
    // Through spare values, since one variable may take another's.
    const Id first_spare = values_;
    for (const Loop::Variable& variable : loop.variables) add(CODE_COPY, {variable.next}, values_++);
    for (size_t i = 0; i < loop.variables.size(); ++i)
      add(CODE_COPY, {static_cast<Id>(first_spare + i)}, loop.variables[i].carried);
    drafts_.push_back({CODE_JUMP, {0, 0, static_cast<uint>(start)}});
    loops_.emplace_back(start, drafts_.size());
    land_here(test);
    for (Id id = 0; id < function_.terms.size(); ++id) {
      if (function_[id].op == Op::Exit && function_[id].number == index)
        add(CODE_EXIT, {function_[id].operands[0], loop.again}, id);
    }
    for (size_t i = 0; i < conditions.size(); ++i) land_here(first_skip + i);
  }

  void write_term(Id id) {
    const Term& term = function_[id];
    const auto [a, b, c] = term.operands;
    if (term.op == Op::Select) {
      add(CODE_SELECT + static_cast<uint>(term.scalar), {a, b, c}, id);
    } else if (term.op == Op::Lookup) {
      const std::vector<std::uint32_t>& table = function_.tables[term.number];
      Draft& lookup = add(CODE_LOOKUP, {a}, id);
      const auto [start, is_new] = tables_.try_emplace(term.number, uniforms_ + code_.constants.size());
      if (is_new) code_.constants.insert(code_.constants.end(), table.begin(), table.end());
      lookup.operands[1] = start->second;
      lookup.operands[2] = table.size();
    } else if (term.op == Op::Multiply || term.op == Op::Square) {
      add(CODE_multiply_add, {a, term.op == Op::Square ? a : b}, id);
    } else {
      add(CODE_add + static_cast<uint>(term.op) - static_cast<uint>(Op::Add), {a, b, c}, id).gates =
          gates_.of_operands[id];
    }
  }

  /// The last instruction that needs each value. What a loop takes from before it, it needs in every round.
  std::vector<size_t> find_last_uses() const {
    std::vector<size_t> first(values_, drafts_.size());
    std::vector<size_t> last(values_);
    for (size_t at = 0; at < drafts_.size(); ++at) {
      const Draft& draft = drafts_[at];
      for (size_t i = 0; i < draft.operands.size(); ++i) {
        if (draft.reads.at(i)) last[draft.operands.at(i)] = at;
      }
      if (draft.result == no_term) continue;
      first[draft.result] = std::min(first[draft.result], at);
      last[draft.result] = at;
    }
    for (const auto& [start, end] : loops_) {
      for (Id id = 0; id < values_; ++id) {
        if (first[id] < start && last[id] >= start) last[id] = std::max(last[id], end - 1);
      }
    }
    return last;
  }

  void assign_slots() {
    const std::vector<size_t> last_uses = find_last_uses();
    std::vector<uint> slots(values_, no_term);
    std::multimap<size_t, uint> taken_until;
    std::vector<uint> free;
    uint used = 3;  // For the point.
    for (size_t at = 0; at < drafts_.size(); ++at) {
      Draft& draft = drafts_[at];
      for (size_t i = 0; i < draft.operands.size(); ++i) {
        if (draft.reads.at(i)) draft.operands.at(i) = slots[draft.operands.at(i)];
      }
      while (!taken_until.empty() && taken_until.begin()->first <= at)
        free.push_back(taken_until.extract(taken_until.begin()).mapped());
      if (draft.result != no_term && slots[draft.result] == no_term) {
        if (free.empty()) free.push_back(used++);
        slots[draft.result] = free.back();
        free.pop_back();
        taken_until.emplace(last_uses[draft.result], slots[draft.result]);
      }
      const auto gate = [&](size_t i) { return static_cast<uint>(std::bit_width(draft.gates.at(i))); };
      code_.instructions.emplace_back(
          make_code(draft.code, gate(0), gate(1), draft.result == no_term ? 0 : slots[draft.result]), draft.operands[0],
          draft.operands[1], draft.operands[2]);
    }
    if (used > MOST_SLOTS) code_.instructions.clear();
  }

  const Function& function_;
  const Gates& gates_;
  const std::vector<std::vector<Step>> steps_;
  const size_t uniforms_;
  /// The terms, and spare values after them.
  Id values_;
  std::vector<Draft> drafts_;
  /// Where each starts and ends, the inner ones first.
  std::vector<std::pair<size_t, size_t>> loops_;
  std::map<std::uint32_t, uint> constants_, tables_;
  BoundsCode code_;
};

}  // namespace

BoundsCode write_bounds_code(const Function& function, const Gates& gates, size_t uniforms) {
  return Writer(function, gates, uniforms).write();
}

}  // namespace isomarch::ir
