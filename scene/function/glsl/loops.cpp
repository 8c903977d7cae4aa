#include "scene/function/evaluate.hpp"
#include "scene/function/glsl/translator.hpp"

#include <algorithm>

namespace isomarch::glsl {
namespace {

using ir::Op;

/// A loop over constants makes no terms, however long it runs.
constexpr size_t most_unrolling_steps = 500'000;

ResultId after(const Block& header) { return header.merge[0]; }
ResultId continuing(const Block& header) { return header.merge[1]; }

}  // namespace

Translator::Flow Translator::run_loop(const Block& header, const Memory& memory) {
  Loop& loop = loops_[{frame_.chain, header.label}];
  if (loop.header == nullptr) loop = {&header, find_body(header)};
  const Stop at_end(*this, after(header));
  const Stop at_continue(*this, continuing(header));
  const Stop at_header(*this, header.label);
  spend(memory.pages());

  const ir::Builder::Mark start = builder_.mark();
  if (!loop.is_rolled) {
    if (std::optional<Flow> flow = unroll(loop, memory)) return std::move(*flow);
    builder_.undo(start);
    loop.is_rolled = true;
  }
  // A round that is cut short by the test or by a `break` may compute the rest in vain, so those belong together.
  if (!loop.is_rotated) {
    Flow flow = roll(loop, memory);
    if (!loop.leaves_late) return flow;
    builder_.undo(start);
    loop.is_rotated = true;
  }
  return then(run_test(loop, memory), loop.body, [&](const Memory& entered) { return roll(loop, entered); });
}

// The test of a `for` or `while` ends with the only conditional branch that heads no construct.
ResultId Translator::find_body(const Block& header) {
  for (const Block* block = &header;;) {
    spend(1);
    const Instruction& branch = block->branch;
    const bool is_selection = block->merge.op == spv::OpSelectionMerge;
    if (!is_selection && branch.op == spv::OpBranchConditional && branch[2] == after(header)) return branch[1];
    if (!is_selection && branch.op != spv::OpBranch) break;
    block = &module_.block(is_selection ? block->merge[0] : branch[0]);
    if (block->label == after(header) || block->label == continuing(header) || block->merge.op == spv::OpLoopMerge)
      break;
  }
  require(header.branch.op == spv::OpBranch);
  return header.branch[0];
}

Translator::Flow Translator::run_test(const Loop& loop, Memory memory) {
  const Stop at_body(*this, loop.body);
  return run(loop.header->label, std::move(memory), true);
}

Translator::Flow Translator::run_body(Loop& loop, Memory memory) {
  const size_t first = builder_.size();
  const ResultId step = continuing(*loop.header);
  Flow flow = run(loop.body, std::move(memory));
  size_t last_exit = first;
  for (const Jump& way : flow) {
    if (way.target != step) last_exit = std::max(last_exit, way.terms_before);
  }
  loop.leaves_late = 2 * last_exit > first + builder_.size();
  return then(std::move(flow), step, [&](Memory reached) { return run(step, std::move(reached), true); });
}

Translator::Flow Translator::run_round(Loop& loop, Memory memory) {
  const Code test = [&](Memory reached) { return run_test(loop, std::move(reached)); };
  const Code body = [&](Memory reached) { return run_body(loop, std::move(reached)); };
  return loop.is_rotated ? then(body(std::move(memory)), loop.header->label, test)
                         : then(test(std::move(memory)), loop.body, body);
}

std::optional<Translator::Flow> Translator::unroll(Loop& loop, Memory memory) {
  const size_t first_step = steps_;
  size_t operations = 0;
  for (ir::Id seen = builder_.size();;) {
    Flow flow = run_test(loop, std::move(memory));
    std::optional<Jump> onward = take(flow, loop.body);
    if (!onward) return flow;
    for (; seen < builder_.size(); ++seen) operations += builder_.constant_of(seen) ? 0 : 1;
    if (!flow.empty() || operations > unrolled_terms_ || steps_ - first_step > most_unrolling_steps)
      return std::nullopt;

    flow = run_body(loop, std::move(onward->memory));
    onward = take(flow, loop.header->label);
    if (!onward) return flow;
    if (!flow.empty()) return std::nullopt;
    memory = std::move(onward->memory);
  }
}

// Each pass carries the cells that earlier ones have seen to change, until no more do.
Translator::Flow Translator::roll(Loop& loop, const Memory& memory) {
  const ir::Builder::Mark start = builder_.mark();
  const Place where = place_of(loop.header->merge);
  for (;; builder_.undo(start)) {
    spend(memory.pages() + loop.changed_cells.size());
    Memory inside = memory;
    std::vector<ir::Loop::Variable> variables;
    builder_.begin_loop(where);
    for (const auto& [cell, scalar] : loop.changed_cells) {
      const ir::Id initial = or_zero(memory[cell], scalar);
      variables.push_back({builder_.carry(initial), initial});
      inside.set(cell, variables.back().carried);
    }
    Flow exits = run_round(loop, inside);
    const std::optional<Jump> back = take(exits, loop.is_rotated ? loop.body : loop.header->label);
    if (!back) {
      builder_.undo(start);
      return run_round(loop, memory);
    }
    if (note_changes(loop, inside, back->memory)) continue;
    if (exits.empty()) {
      builder_.undo(start);
      return never_ending(loop, memory);
    }

    Terms next;
    require(variables.size() == loop.changed_cells.size());
    for (const auto& [cell, scalar] : loop.changed_cells) {
      next.push_back(or_zero(back->memory[cell], scalar));
      variables[next.size() - 1].next = next.back();
    }
    // Both sides of a selection may be evaluated, and on the wrong one a loop might never end.
    ir::Id again = back->condition;
    if (!counts_rounds(again, variables)) {
      spend(path_.size());
      ir::Id is_reached = builder_.truth(true);
      for (const ir::Id condition : path_) is_reached = builder_.make(Op::And, is_reached, condition);
      again = builder_.make(Op::And, again, is_reached);
    }
    const std::uint32_t index = builder_.end_loop(again, next);
    next.push_back(again);
    take_out(index, start.terms, next, memory, exits);
    return exits;
  }
}

// This may be an early pass over a loop around it, so the error must wait.
Translator::Flow Translator::never_ending(const Loop& loop, Memory memory) {
  current_ = &loop.header->merge;
  memory.set(discarded_cell_, absent_value({.scalar = ir::Scalar::Truth}, "this loop never ends")[0]);
  return jump(after(*loop.header), std::move(memory));
}

bool Translator::note_changes(Loop& loop, const Memory& before, const Memory& after) {
  const size_t known = loop.changed_cells.size();
  for (const size_t cell : differences(before, after))
    loop.changed_cells.try_emplace(cell, builder_[std::min(before[cell], after[cell])].scalar);
  return loop.changed_cells.size() > known;
}

// Whether the loop ends once a counter, with a constant start and step, passes a constant.
bool Translator::counts_rounds(ir::Id again, const std::vector<ir::Loop::Variable>& variables) const {
  const auto is_constant = [&](ir::Id id) { return builder_.constant_of(id).has_value(); };
  const auto is_counter = [&](ir::Id id) {
    return std::ranges::any_of(variables, [&](const ir::Loop::Variable& variable) {
      const ir::Term& step = builder_[variable.next];
      const bool adds = step.op == Op::IntAdd || step.op == Op::IntSubtract || step.op == Op::Add;
      return (id == variable.carried || id == variable.next) && is_constant(variable.initial) && adds &&
             step.operands[0] == variable.carried && is_constant(step.operands[1]);
    });
  };
  constexpr size_t most_conditions = 16;
  Terms conditions{again};
  for (size_t i = 0; i < std::min(conditions.size(), most_conditions); ++i) {
    const ir::Term& whole = builder_[conditions[i]];
    const ir::Term& test = whole.op == Op::Not ? builder_[whole.operands[0]] : whole;
    const auto [a, b, unused] = test.operands;
    if (whole.op == Op::And) conditions.insert(conditions.end(), {a, b});
    const bool compares =
        test.op == Op::IntLess || test.op == Op::UintLess || test.op == Op::Less || test.op == Op::LessOrEqual;
    if (compares && ((is_constant(b) && is_counter(a)) || (is_constant(a) && is_counter(b)))) return true;
  }
  return false;
}

// What only the code after the loop needs, such as the choice between its ways out, is computed there and only once.
void Translator::take_out(std::uint32_t loop, ir::Id first_term, const Terms& repeated, const Memory& before,
                          Flow& exits) {
  const ir::Id end = builder_.size();
  const auto is_inside = [&](ir::Id id) { return id != ir::no_term && builder_[id].loop == loop + 1; };
  const auto mark = [&](std::vector<bool>& marks, ir::Id id) {
    if (is_inside(id)) marks[id - first_term] = true;
  };
  spend(end - first_term);
  std::vector<bool> stays(end - first_term);
  std::vector<bool> is_wanted(end - first_term);
  for (const ir::Id id : repeated) mark(stays, id);
  if (exits.size() == 1) exits[0].condition = builder_.truth(true);
  for (const Jump& way : exits) {
    mark(is_wanted, way.condition);
    for (const size_t cell : differences(before, way.memory)) mark(is_wanted, way.memory[cell]);
  }
  for (ir::Id id = end; id-- > first_term;) {
    const ir::Term& term = builder_[id];
    const size_t index = id - first_term;
    if (!ir::is_operation(term.op) && term.op != Op::Select) stays[index] = true;
    for (const ir::Id operand : term.operands) {
      if (stays[index] || is_wanted[index]) mark(stays[index] ? stays : is_wanted, operand);
    }
  }

  Terms moved(end - first_term);
  const auto outside = [&](ir::Id id) { return is_inside(id) ? moved[id - first_term] : id; };
  for (ir::Id id = first_term; id < end; ++id) {
    if (!is_wanted[id - first_term]) continue;
    const ir::Term term = builder_[id];
    const auto [a, b, c] = term.operands;
    moved[id - first_term] = stays[id - first_term]  ? builder_.exit(loop, id)
                             : term.op == Op::Select ? builder_.select(outside(a), outside(b), outside(c))
                                                     : builder_.make(term.op, outside(a), outside(b), outside(c));
  }
  for (Jump& way : exits) {
    way.condition = outside(way.condition);
    for (const size_t cell : differences(before, way.memory)) way.memory.set(cell, outside(way.memory[cell]));
  }
}

}  // namespace isomarch::glsl
