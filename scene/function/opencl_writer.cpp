#include "scene/function/opencl_writer.hpp"

#include "scene/document/limits.hpp"
#include "scene/function/evaluate.hpp"
#include "scene/function/rewriter.hpp"
#include "scene/function/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace isomarch::ir {
namespace {

/// A value of the scalar from its bits.
std::string from_bits(Scalar scalar, const std::string& bits) {
  if (scalar == Scalar::Integer) return bits;
  return fmt::format(fmt::runtime(scalar == Scalar::Real ? "as_float({})" : "({} != 0)"), bits);
}

class Writer {
 public:
  Writer(const Function& function, const Gates& gates, Arithmetic arithmetic, unsigned first_uniform_row)
      : function_(function),
        gates_(gates),
        arithmetic_(arithmetic),
        first_uniform_row_(first_uniform_row),
        steps_(schedule(function, gates)),
        round_costs_(round_costs(function)),
        is_jet_(arithmetic == Arithmetic::Jet ? find_varying(function) : std::vector<bool>(function.terms.size())) {}

  std::string write() && {
    find_far_sides();
    for (size_t i = 0; i < function_.tables.size(); ++i)
      line("const uint table{}[] = {{{}u}};", i, fmt::join(function_.tables[i], "u, "));
    if (!function_.loops.empty()) line("int work = {};", limits::loop_work);
    write_steps(0);
    if (arithmetic_ == Arithmetic::Jet) {
      line("return {};", as_jet(function_.results[0]));
    } else {
      std::vector<std::string> results(4, "0.0f");
      std::ranges::transform(function_.results, results.begin(), [&](Id id) { return "(float)" + name(id); });
      if (!function_.loops.empty()) line("if (work < 0) return (float4)(NAN);");
      line("return vec4({});", fmt::join(results, ", "));
    }
    return "{\n" + text_ + "}\n";
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  std::string_view type_of(Id id) const {
    const Scalar scalar = function_[id].scalar;
    if (scalar != Scalar::Real) return scalar == Scalar::Integer ? "uint" : "bool";
    return is_jet_[id] ? "Jet" : arithmetic_ == Arithmetic::Wide ? "double" : "float";
  }

  std::string name(Id id) const {
    const Term& term = function_[id];
    if (term.op == Op::Coordinate) return fmt::format("p.{}", "xyz"[term.number]);
    if (term.op == Op::Uniform) {
      const std::string lane =
          fmt::format("rows[{}].{}", first_uniform_row_ + term.number / 4, "xyzw"[term.number % 4]);
      return term.scalar == Scalar::Real ? lane : from_bits(term.scalar, "as_uint(" + lane + ")");
    }
    if (term.op != Op::Constant) return fmt::format("t{}", id);
    if (term.scalar == Scalar::Real && std::isfinite(real_of(term.number)))
      return fmt::format("({:a}f)", real_of(term.number));
    return from_bits(term.scalar, fmt::format("{}u", term.number));
  }

  std::string as_jet(Id id) const { return is_jet_[id] ? name(id) : fmt::format("jet_constant({})", name(id)); }

  std::vector<std::string> tests_of(const Guard& guard) const {
    std::vector<std::string> tests;
    if (guard.gates != 0) tests.push_back(fmt::format("open & {:#x}ul", guard.gates));
    for (const auto [truth, holds] : guard.conditions) tests.push_back((holds ? "" : "!") + name(truth));
    return tests;
  }

  void write_steps(std::uint32_t loop, bool after_test = false) {
    const auto test = std::ranges::find(steps_[loop], true, &Step::follows_test);
    const std::span<const Step> steps(after_test ? test : steps_[loop].begin(), after_test ? steps_[loop].end() : test);
    // A term that is skipped gets a value too, or compilers would keep a register for it from the very start.
    for (const Step& step : steps) {
      if (!step.runs_loop)
        line("{} t{} = {};", type_of(step.term), step.term,
             far_side_.contains(step.term) ? far_side_.at(step.term) : "0");
    }
    std::vector<std::string> entered;
    const auto enter = [&](const std::vector<std::string>& tests) {
      const size_t shared = std::ranges::mismatch(entered, tests).in1 - entered.begin();
      for (; entered.size() > shared; entered.pop_back()) line("}}");
      while (entered.size() < tests.size()) line("if ({}) {{", entered.emplace_back(tests[entered.size()]));
    };
    for (const Step& step : steps) {
      enter(tests_of(step.guard));
      if (step.runs_loop) {
        write_loop(function_[step.term].number);
      } else if (function_[step.term].op != Op::Exit) {
        line("t{} = {};", step.term, expression(step.term));
      }
    }
    enter({});
  }

  void write_loop(std::uint32_t index) {
    const Loop& loop = function_.loops[index];
    for (const Loop::Variable& variable : loop.variables)
      line("{} t{} = {};", type_of(variable.carried), variable.carried, name(variable.initial));
    line("for (;;) {{");
    write_steps(index + 1);
    line("if (!{} || (work -= {}) < 0) {{", name(loop.again), round_costs_[index]);
    for (Id id = 0; id < function_.terms.size(); ++id) {
      const Term& term = function_[id];
      if (term.op == Op::Exit && term.number == index) line("t{} = {};", id, name(term.operands[0]));
    }
    line("break; }}");
    write_steps(index + 1, true);
    for (const Loop::Variable& variable : loop.variables)
      line("const {} n{} = {};", type_of(variable.carried), variable.carried, name(variable.next));
    for (const Loop::Variable& variable : loop.variables) line("t{0} = n{0};", variable.carried);
    line("}}");
  }

  static std::string losing_value(const Term& choice) { return choice.op == Op::Max ? "-FAR" : "FAR"; }

  /// An operand that is computed just where its gate is open can start out as what stands in for it.
  void find_far_sides() {
    std::map<GateSet, std::pair<Id, std::string>> gated;
    for (Id id = 0; id < function_.terms.size(); ++id) {
      for (size_t i = 0; i < 2; ++i)
        gated[gates_.of_operands[id].at(i)] = {function_[id].operands.at(i), losing_value(function_[id])};
    }
    for (const Step& step : steps_[0]) {
      const auto own = gated.find(step.guard.gates);
      if (step.guard.gates != 0 && own != gated.end() && own->second.first == step.term && !step.runs_loop)
        far_side_.insert(own->second);
    }
  }

  /// A shut gate puts its operand far on the losing side.
  std::string operands_of(Id id) const {
    const Term& term = function_[id];
    std::vector<std::string> operands;
    for (size_t i = 0; i < term.operands.size() && term.operands.at(i) != no_term; ++i) {
      std::string& value = operands.emplace_back(is_jet_[id] ? as_jet(term.operands.at(i)) : name(term.operands.at(i)));
      if (const GateSet gate = i < 2 ? gates_.of_operands[id].at(i) : 0;
          gate != 0 && !far_side_.contains(term.operands.at(i)))
        value = fmt::format("(open & {:#x}ul ? {} : {})", gate, value, losing_value(term));
    }
    return fmt::format("{}", fmt::join(operands, ", "));
  }

  std::string expression(Id id) const {
    const Term& term = function_[id];
    const auto [a, b, c] = term.operands;
    if (term.op == Op::Select) return fmt::format("{} ? {} : {}", name(a), name(b), name(c));
    if (term.op == Op::Lookup) {
      const size_t size = function_.tables[term.number].size();
      return from_bits(term.scalar, fmt::format("table{}[clamp_index({}, {}u)]", term.number, name(a), size));
    }
    if (!is_operation(term.op)) {
      constexpr std::array noises{"perlin", "ridged", "voronoi", "call"};
      return fmt::format("{}_jet(records, rows + {}, walk, {})",
                         noises.at(static_cast<size_t>(term.op) - static_cast<size_t>(Op::Perlin)), term.number,
                         operands_of(id));
    }
    if (term.op == Op::Multiply && is_jet_[a] != is_jet_[b])
      return fmt::format("jet_scale({}, {})", name(is_jet_[a] ? a : b), name(is_jet_[a] ? b : a));
    if (is_jet_[id]) return fmt::format("graph_{}(walk, {})", info_of(term.op).name, operands_of(id));
    const bool has_reals = term.scalar == Scalar::Real || function_[a].scalar == Scalar::Real;
    return fmt::format("{}_{}({})", has_reals && arithmetic_ == Arithmetic::Wide ? "precise" : "plain",
                       info_of(term.op).name, operands_of(id));
  }

  const Function& function_;
  const Gates& gates_;
  const Arithmetic arithmetic_;
  const unsigned first_uniform_row_;
  const std::vector<std::vector<Step>> steps_;
  const std::vector<int> round_costs_;
  const std::vector<bool> is_jet_;  // By term.
  std::map<Id, std::string> far_side_;
  std::string text_;
};

}  // namespace

std::string write_opencl(const Function& function, const Gates& gates, Arithmetic arithmetic,
                         unsigned first_uniform_row) {
  return Writer(function, gates, arithmetic, first_uniform_row).write();
}

}  // namespace isomarch::ir
