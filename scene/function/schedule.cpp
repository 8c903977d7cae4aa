#include "scene/function/schedule.hpp"

#include "scene/function/evaluate.hpp"
#include "scene/function/rewriter.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace isomarch::ir {
namespace {

/// Computing a cheaper branch is quicker than jumping over it.
constexpr int least_branch_cost = 12;
/// Deeper branches are computed with the one around them, which keeps the code's nesting within what compilers take.
constexpr size_t deepest_branch = 12;

/// An *item* is a term, or past the terms a whole loop.
using Item = std::uint32_t;

class Scheduler {
 public:
  Scheduler(const Function& function, const Gates& gates)
      : function_(function),
        gates_(gates),
        first_loop_(function.terms.size()),
        needs_(first_loop_ + function.loops.size()),
        first_exit_(function.loops.size(), no_term),
        guards_(needs_.size()),
        is_placed_(needs_.size()) {
    for (Id id = 0; id < first_loop_; ++id) {
      const Term& term = function[id];
      if (term.op == Op::Exit) {
        first_exit_[term.number] = std::min(first_exit_[term.number], id);
        needs_[id].push_back(first_loop_ + term.number);
      }
      const std::uint32_t loop = term.op == Op::Exit ? term.number + 1 : term.loop;
      for_each_need(function, id, [&](Id need) { note_need(id, loop, need); });
    }
  }

  std::vector<Step> steps_of(std::uint32_t loop) {
    std::vector<Item> items = in_order(loop, wanted_after(loop));
    const size_t before_test = items.size();
    std::ranges::copy(in_order(loop, wanted_by_next_round(loop)), std::back_inserter(items));
    for (auto item = items.rbegin(); item != items.rend(); ++item) pass_guard_on(*item);

    std::map<std::vector<Condition>, int> costs;
    for (const Item item : items) {
      for (std::vector<Condition> branch = guards_[item]->conditions; !branch.empty(); branch.pop_back())
        costs[branch] += item < first_loop_ ? cost_of(function_[item].op) : least_branch_cost;
    }
    std::vector<Step> steps;
    for (const Item item : items) {
      Guard guard = *guards_[item];
      while (!guard.conditions.empty() && costs[guard.conditions] < least_branch_cost) guard.conditions.pop_back();
      const bool runs_loop = item >= first_loop_;
      steps.push_back({runs_loop ? first_exit_[item - first_loop_] : item, runs_loop, steps.size() >= before_test,
                       std::move(guard)});
    }
    return steps;
  }

 private:
  bool takes_step(Id id) const { return function_[id].op > Op::Uniform && function_[id].op != Op::Carried; }

  /// What a term within `loop` needs from outside, the outermost loop that leaves it behind needs.
  void note_need(Id user, std::uint32_t loop, Id need) {
    if (!takes_step(need)) return;
    if (function_[need].loop == loop) {
      if (function_[user].op != Op::Exit && function_[user].op != Op::Carried) needs_[user].push_back(need);
      return;
    }
    while (function_.loops[loop - 1].parent != function_[need].loop) loop = function_.loops[loop - 1].parent;
    needs_[first_loop_ + loop - 1].push_back(need);
  }

  std::vector<Id> wanted_after(std::uint32_t loop) const {
    if (loop == 0) return function_.results;
    std::vector<Id> wanted{function_.loops[loop - 1].again};
    for (Id id = first_exit_[loop - 1]; id < first_loop_; ++id) {
      if (function_[id].op == Op::Exit && function_[id].number == loop - 1) wanted.push_back(function_[id].operands[0]);
    }
    return wanted;
  }

  std::vector<Id> wanted_by_next_round(std::uint32_t loop) const {
    std::vector<Id> wanted;
    if (loop != 0)
      std::ranges::transform(function_.loops[loop - 1].variables, std::back_inserter(wanted), &Loop::Variable::next);
    return wanted;
  }

  /// Depth first, so that what one guard covers lies together, and follows the condition.
  std::vector<Item> in_order(std::uint32_t loop, const std::vector<Id>& roots) {
    std::vector<Item> items;
    for (const Id root : roots) {
      if (!takes_step(root) || function_[root].loop != loop) continue;
      widen(root, {});
      std::vector<std::pair<Item, size_t>> path{{root, 0}};
      while (!path.empty()) {
        const auto [item, visited] = path.back();
        if (!is_placed_[item] && visited < needs_[item].size()) {
          ++path.back().second;
          path.emplace_back(needs_[item][visited], 0);
          continue;
        }
        if (!is_placed_[item]) items.push_back(item);
        is_placed_[item] = true;
        path.pop_back();
      }
    }
    return items;
  }

  void widen(Item item, const Guard& use) {
    std::optional<Guard>& guard = guards_[item];
    if (!guard) {
      guard = use;
      return;
    }
    guard->gates = guard->gates == 0 || use.gates == 0 ? 0 : guard->gates | use.gates;
    guard->conditions.erase(std::ranges::mismatch(guard->conditions, use.conditions).in1, guard->conditions.end());
  }

  void pass_guard_on(Item item) {
    const Guard own = *guards_[item];
    if (item >= first_loop_ || function_[item].op == Op::Exit) {
      for (const Item need : needs_[item]) widen(need, own);
      return;
    }
    const Term& term = function_[item];
    for (size_t i = 0; i < term.operands.size(); ++i) {
      if (std::ranges::count(needs_[item], term.operands.at(i)) == 0) continue;
      Guard guard = own;
      if (i < 2 && gates_.of_operands[item].at(i) != 0) guard.gates = gates_.of_operands[item].at(i);
      if (term.op == Op::Select && i > 0 && guard.conditions.size() < deepest_branch)
        guard.conditions.push_back({term.operands[0], i == 1});
      widen(term.operands.at(i), guard);
    }
  }

  const Function& function_;
  const Gates& gates_;
  const Item first_loop_;
  /// Within an item's own loop.
  std::vector<std::vector<Item>> needs_;
  std::vector<Id> first_exit_;
  std::vector<std::optional<Guard>> guards_;
  std::vector<bool> is_placed_;
};

}  // namespace

std::vector<std::vector<Step>> schedule(const Function& function, const Gates& gates) {
  Scheduler scheduler(function, gates);
  std::vector<std::vector<Step>> steps;
  for (std::uint32_t loop = 0; loop <= function.loops.size(); ++loop) steps.push_back(scheduler.steps_of(loop));
  return steps;
}

}  // namespace isomarch::ir
