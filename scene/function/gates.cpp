#include "scene/function/gates.hpp"

#include "scene/function/evaluate.hpp"
#include "scene/function/rewriter.hpp"

#include <limits>
#include <optional>

namespace isomarch::ir {
namespace {

/// About how many rounds a loop is taken to have.
constexpr int typical_rounds = 6;

/// 1 for a minimum, -1 for a maximum, else 0.
int direction_of(Op op) { return op == Op::Min || op == Op::SmoothMin ? 1 : op == Op::Max ? -1 : 0; }

/// For each term, the first through which all its uses pass; past the last term if there is none. A loop's terms all
/// pass through its last `Exit`, which is near enough for weighing them.
std::vector<Id> find_owners(const Function& function) {
  const Id root = function.terms.size();
  std::vector<Id> owners(root, no_term);
  std::vector<Id> last_exit(function.loops.size());
  for (Id id = 0; id < root; ++id) {
    if (function[id].op == Op::Exit) last_exit[function[id].number] = id;
  }
  const auto note_use = [&](Id id, Id user) {
    Id& owner = owners[id];
    while (owner != no_term && owner != user) {
      Id& earlier = owner < user ? owner : user;
      earlier = owners[earlier];
    }
    owner = user;
  };
  for (const Id result : function.results) owners[result] = root;
  for (Id id = root; id-- > 0;) {
    const Term& term = function[id];
    if (term.loop != 0) owners[id] = last_exit[term.loop - 1];
    for_each_need(function, id, [&](Id need) {
      if (function[need].loop == 0 && function[need].op > Op::Uniform) note_use(need, term.loop != 0 ? owners[id] : id);
    });
  }
  return owners;
}

/// Gates the operands that cost `threshold` beside the gates within them; nothing if those are too many.
std::optional<Gates> gates_above(const Function& function, const std::vector<Id>& owners, double threshold) {
  const size_t count = function.terms.size();
  Gates gates{std::vector<std::array<GateSet, 2>>(count), std::vector<bool>(count)};
  std::vector<double> own_cost(count + 1);
  std::vector<bool> loop_has_gates(function.loops.size() + 1);
  int used = 0;
  for (Id id = 0; id < count; ++id) {
    const Term& term = function[id];
    const int direction = term.loop == 0 ? direction_of(term.op) : 0;
    own_cost[id] += cost_of(term.op) * (term.loop != 0 ? typical_rounds : 1);
    for (size_t side = 0; side < 2 && direction != 0; ++side) {
      const Id operand = term.operands.at(side);
      const bool nests = gates.has_gates_within[operand];
      const bool is_link = nests && direction_of(function[operand].op) == direction;
      const bool pays = owners[operand] == id && own_cost[operand] >= threshold;
      if (is_link || !(nests || pays)) continue;
      if (used == std::numeric_limits<GateSet>::digits) return std::nullopt;
      gates.of_operands[id].at(side) = GateSet{1} << used++;
      gates.has_gates_within[id] = true;
      if (owners[operand] == id) own_cost[id] -= own_cost[operand];
    }
    // Whatever a loop gives may depend on all that went into it.
    const std::uint32_t loop = term.op == Op::Exit ? term.number + 1 : term.loop;
    for_each_need(function, id, [&](Id need) {
      if (!gates.has_gates_within[need]) return;
      gates.has_gates_within[id] = true;
      for (std::uint32_t around = loop; around != 0; around = function.loops[around - 1].parent)
        loop_has_gates[around] = true;
    });
    if (term.op == Op::Exit && loop_has_gates[loop]) gates.has_gates_within[id] = true;
    if (owners[id] != no_term) own_cost[owners[id]] += own_cost[id];
  }
  return gates;
}

}  // namespace

Gates choose_gates(const Function& function, bool wanted) {
  const std::vector<Id> owners = find_owners(function);
  for (double threshold = wanted ? least_gated_cost : std::numeric_limits<double>::infinity();; threshold *= 1.15) {
    if (std::optional<Gates> gates = gates_above(function, owners, threshold)) return *std::move(gates);
  }
}

}  // namespace isomarch::ir
