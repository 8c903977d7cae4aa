#include "scene/document/limits.hpp"
#include "scene/function/glsl/translator.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace isomarch::glsl {

using ir::Op;

Translator::Terms Translator::call(const Routine& routine, const Instruction& site, Memory& memory) {
  for (size_t i = 0; i < routine.parameters.size(); ++i) values_[routine.parameters[i]] = value(site[i + 1]);
  // `main` calls the entry last but for what keeps its results.
  if (frame_.routine == &module_.entry_point() && !module_.name(routine.definition.result).starts_with("isomarch_"))
    shader_.place = place_of(routine.definition);

  const Frame outer = frame_;
  if (frame_.routine != nullptr) current_ = &routine.definition;
  frame_.first_cell = allocate(routine.frame_size);
  frame_.routine = &routine;
  frame_.chain = chains_.try_emplace({outer.chain, site.result}, chains_.size() + 1).first->second;
  Flow flow = run(routine.first_block, std::move(memory));
  require(flow.size() == 1 && flow[0].target == caller);
  memory = std::move(flow[0].memory);
  Terms returned = load({&module_.type(routine.definition.type), frame_.first_cell}, memory);
  memory.truncate(frame_.first_cell);
  frame_ = outer;
  return returned;
}

Translator::Flow Translator::run(ResultId label, Memory memory, bool enters) {
  if (++depth_ > limits::shader_nesting) {
    throw SceneError(place(), fmt::format("calls, branches and loops are nested deeper than the limit of {}",
                                          limits::shader_nesting));
  }
  // What has left early, and the condition for going on. They are joined from the last one back, so that each selects
  // by its own condition alone.
  std::vector<std::pair<Flow, ir::Id>> earlier;
  const size_t path_length = path_.size();
  Flow flow;
  for (;; enters = false) {
    if (!enters && stops_[label] > 0) {
      flow = jump(label, std::move(memory));
      break;
    }
    const Block& block = module_.block(label);
    if (!enters && block.merge.op == spv::OpLoopMerge) {
      flow = run_loop(block, memory);
      label = block.merge[0];
    } else {
      std::tie(flow, label) = run_block(block, std::move(memory));
    }
    std::optional<Jump> onward = label == caller || stops_[label] > 0 ? std::nullopt : take(flow, label);
    if (!onward) break;
    memory = std::move(onward->memory);
    if (flow.empty()) continue;
    earlier.emplace_back(std::move(flow), onward->condition);
    path_.push_back(onward->condition);
  }
  for (; !earlier.empty(); earlier.pop_back())
    flow = sequence(std::move(earlier.back().first), earlier.back().second, std::move(flow));
  path_.resize(path_length);
  --depth_;
  return flow;
}

std::pair<Translator::Flow, ResultId> Translator::run_block(const Block& block, Memory memory) {
  const auto forget = [&](const Cells& cells) {
    spend(cells.count);
    for (size_t i = 0; i < cells.count; ++i) memory.set(frame_.first_cell + cells.first + i, ir::no_term);
  };
  for (const Instruction& phi : block.phis) {
    const Type& type = module_.type(phi.type);
    const size_t offset = module_.offset_in_frame(phi.result);
    define(phi, load({&type, frame_.first_cell + offset}, memory));
    forget({offset, type.size});
  }
  for (const Instruction& instruction : block.body) execute(instruction, memory);
  std::ranges::for_each(block.temporaries, forget);

  const Instruction& branch = block.branch;
  current_ = &branch;
  spend(4);
  const auto go_to = [&](ResultId target) {
    require(target != caller);
    set_phis(block, target, memory);
    return std::pair(jump(target, std::move(memory)), target);
  };
  if (branch.op == spv::OpBranch) return go_to(branch[0]);
  if (branch.op != spv::OpBranchConditional && branch.op != spv::OpSwitch)
    return {leave_routine(branch, std::move(memory)), caller};

  const ResultId meeting = block.merge.op == spv::OpSelectionMerge ? block.merge[0] : caller;
  const ir::Id condition = scalar(branch[0]);
  if (const auto bits = builder_.constant_of(condition); bits && branch.op == spv::OpBranchConditional)
    return go_to(branch[*bits != 0 ? 1 : 2]);
  const Stop stop(*this, meeting);
  if (branch.op == spv::OpSwitch) return {run_switch(block, memory), meeting};
  Flow if_true = run_side(block, branch[1], condition, memory);
  Flow if_false = run_side(block, branch[2], builder_.make(Op::Not, condition), memory);
  return {either(condition, std::move(if_true), std::move(if_false)), meeting};
}

// A case that others fall into runs once for each of them.
Translator::Flow Translator::run_switch(const Block& block, const Memory& memory) {
  const Instruction& branch = block.branch;
  const Number selector(builder_, scalar(branch[0]));
  std::map<ResultId, ir::Id> conditions;
  ir::Id any_case = builder_.truth(false);
  spend(branch.operands.size());
  for (size_t i = 2; i < branch.operands.size(); i += 2) {
    const Number matches = selector.equals(selector.integer(branch[i]));
    if (builder_.constant_of(matches.id()) == 0U) continue;
    if (builder_.constant_of(matches.id())) return run_side(block, branch[i + 1], matches.id(), memory);
    ir::Id& condition = conditions.try_emplace(branch[i + 1], matches.id()).first->second;
    condition = builder_.make(Op::Or, condition, matches.id());
    any_case = builder_.make(Op::Or, any_case, matches.id());
  }
  Flow flow = run_side(block, branch[1], builder_.make(Op::Not, any_case), memory);
  for (const auto& [target, condition] : conditions)
    flow = either(condition, run_side(block, target, condition, memory), std::move(flow));
  return flow;
}

Translator::Flow Translator::run_side(const Block& block, ResultId target, ir::Id condition, const Memory& memory) {
  require(target != caller);
  spend(memory.pages());
  Memory copy = memory;
  set_phis(block, target, copy);
  path_.push_back(condition);
  Flow flow = run(target, std::move(copy));
  path_.pop_back();
  return flow;
}

// After `discard` the callers go on, but the flag overrides whatever they make of it.
Translator::Flow Translator::leave_routine(const Instruction& instruction, Memory memory) {
  const Type& returned = module_.type(frame_.routine->definition.type);
  if (instruction.op == spv::OpReturnValue) store({&returned, frame_.first_cell}, value(instruction[0]).terms, memory);
  if (instruction.op == spv::OpKill || instruction.op == spv::OpTerminateInvocation)
    memory.set(discarded_cell_, builder_.truth(true));
  memory.truncate(frame_.first_cell + returned.size);
  return jump(caller, std::move(memory));
}

void Translator::set_phis(const Block& from, ResultId target, Memory& memory) {
  for (const Instruction& phi : module_.block(target).phis) {
    const Pointer cells = local(phi.result, &module_.type(phi.type));
    spend(1 + phi.operands.size());
    for (size_t i = 0; i < phi.operands.size(); i += 2) {
      if (phi[i + 1] == from.label) store(cells, value(phi[i]).terms, memory);
    }
  }
}

Translator::Flow Translator::jump(ResultId target, Memory memory) {
  Flow flow;
  flow.push_back({target, builder_.truth(true), std::move(memory), builder_.size()});
  return flow;
}

Translator::Flow Translator::either(ir::Id condition, Flow if_true, Flow if_false) {
  const ir::Id never = builder_.truth(false);
  spend(if_true.size() * if_false.size());
  for (Jump& way : if_true) {
    std::optional<Jump> other = take(if_false, way.target);
    way.condition = builder_.select(condition, way.condition, other ? other->condition : never);
    if (!other) continue;
    way.memory = merge(condition, way.memory, std::move(other->memory));
    way.terms_before = std::max(way.terms_before, other->terms_before);
  }
  for (Jump& way : if_false) {
    way.condition = builder_.select(condition, never, way.condition);
    if_true.push_back(std::move(way));
  }
  return if_true;
}

Translator::Flow Translator::then(Flow flow, ResultId label, const Code& rest) {
  std::optional<Jump> onward = take(flow, label);
  if (!onward) return flow;
  path_.push_back(onward->condition);
  Flow after = rest(std::move(onward->memory));
  path_.pop_back();
  return sequence(std::move(flow), onward->condition, std::move(after));
}

Translator::Flow Translator::sequence(Flow left, ir::Id condition, Flow rest) {
  if (left.empty()) return rest;
  const bool left_one_way = left.size() == 1;
  spend(left.size() * rest.size());
  for (Jump& way : rest) {
    const std::optional<Jump> sooner = take(left, way.target);
    if (!sooner || !left_one_way) way.condition = builder_.make(Op::And, condition, way.condition);
    if (!sooner) continue;
    way.condition = builder_.make(Op::Or, sooner->condition, way.condition);
    way.memory = merge(sooner->condition, sooner->memory, std::move(way.memory));
  }
  std::ranges::move(left, std::back_inserter(rest));
  if (rest.size() == 1) rest[0].condition = builder_.truth(true);
  return rest;
}

Memory Translator::merge(ir::Id condition, const Memory& if_true, Memory if_false) {
  for (const size_t cell : differences(if_true, if_false)) {
    const ir::Scalar scalar = builder_[std::min(if_true[cell], if_false[cell])].scalar;
    if_false.set(cell, builder_.select(condition, or_zero(if_true[cell], scalar), or_zero(if_false[cell], scalar)));
  }
  return if_false;
}

std::vector<size_t> Translator::differences(const Memory& a, const Memory& b) {
  std::vector<size_t> cells = a.differences(b);
  spend(std::max(a.pages(), b.pages()) + cells.size());
  return cells;
}

std::optional<Translator::Jump> Translator::take(Flow& flow, ResultId target) {
  const auto found = std::ranges::find(flow, target, &Jump::target);
  if (found == flow.end()) return std::nullopt;
  Jump taken = std::move(*found);
  flow.erase(found);
  return taken;
}

}  // namespace isomarch::glsl
