#include "scene/function/opencl_writer.hpp"

#include "scene/document/limits.hpp"
#include "scene/function/evaluate.hpp"
#include "scene/function/rewriter.hpp"
#include "scene/function/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace isomarch::ir {
namespace {

class Writer {
 public:
  Writer(const Function& function, const Gates& gates, Arithmetic arithmetic, unsigned first_uniform_row)
      : function_(function),
        gates_(gates),
        arithmetic_(arithmetic),
        first_uniform_row_(first_uniform_row),
        steps_(schedule(function, gates)),
        round_costs_(round_costs(function)),
        is_bounded_(function.terms.size()) {
    if (arithmetic == Arithmetic::Plain || arithmetic == Arithmetic::Wide) return;
    is_bounded_ = find_varying(function);
    for (Id id = 0; id < is_bounded_.size(); ++id) {
      if (function[id].scalar == Scalar::Integer) is_bounded_[id] = false;
    }
  }

  std::string write() && {
    declare();
    write_steps(0);
    if (arithmetic_ == Arithmetic::Plain || arithmetic_ == Arithmetic::Wide) {
      std::vector<std::string> results(4, "0.0f");
      std::ranges::transform(function_.results, results.begin(), [&](Id id) { return "(float)" + name(id); });
      if (!function_.loops.empty()) line("if (work < 0) return (float4)(NAN);");
      line("return vec4({});", fmt::join(results, ", "));
    } else {
      const Id result = function_.results[0];
      if (arithmetic_ == Arithmetic::Affine) line("findings->open |= {};", open_within(result));
      line("return {};", bounds(result));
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
    if (scalar == Scalar::Integer) return "uint";
    if (scalar == Scalar::Truth) return is_bounded_[id] ? "Maybe" : "bool";
    if (is_bounded_[id]) return arithmetic_ == Arithmetic::Jet ? "Jet" : "Affine";
    return arithmetic_ == Arithmetic::Wide ? "double" : "float";
  }

  std::string_view plain_prefix() const { return arithmetic_ == Arithmetic::Wide ? "precise" : "plain"; }
  std::string_view bounds_prefix() const { return arithmetic_ == Arithmetic::Jet ? "jet" : "affine"; }

  /// A value of the scalar from its bits.
  static std::string from_bits(Scalar scalar, const std::string& bits) {
    if (scalar == Scalar::Integer) return bits;
    return fmt::format(fmt::runtime(scalar == Scalar::Real ? "as_float({})" : "({} != 0)"), bits);
  }

  std::string name(Id id) const {
    const Term& term = function_[id];
    if (term.op == Op::Coordinate) return fmt::format("p{}{}", is_bounded_[id] ? '_' : '.', "xyz"[term.number]);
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

  /// The term as bounds, even if it is known exactly.
  std::string bounds(Id id) const {
    const Scalar scalar = function_[id].scalar;
    if (is_bounded_[id] || scalar == Scalar::Integer) return name(id);
    return fmt::format("{}_constant({})", scalar == Scalar::Truth ? "maybe" : bounds_prefix(), name(id));
  }

  /// `id` in the form of the term `like`.
  std::string as(Id like, Id id) const { return is_bounded_[like] ? bounds(id) : name(id); }

  /// A truth, decided even where a cell leaves it open.
  std::string decided(Id id) const {
    return is_bounded_[id] ? fmt::format("decide(findings, {})", name(id)) : name(id);
  }

  bool tracks_gates(Id id) const { return arithmetic_ == Arithmetic::Affine && gates_.has_gates_within[id]; }
  /// The gates that must be open for a term to be right.
  std::string open_within(Id id) const { return tracks_gates(id) ? fmt::format("g{}", id) : "0ul"; }

  void declare() {
    for (size_t i = 0; i < function_.tables.size(); ++i)
      line("const uint table{}[] = {{{}u}};", i, fmt::join(function_.tables[i], "u, "));
    if (!function_.loops.empty()) line("int work = {};", limits::loop_work);
    for (Id id = 0; id < function_.terms.size(); ++id) {
      if (function_[id].op > Op::Uniform) line("{} t{};", type_of(id), id);
      if (tracks_gates(id)) line("ulong g{} = 0;", id);
    }
  }

  std::vector<std::string> tests_of(const Guard& guard) const {
    std::vector<std::string> tests;
    if (guard.gates != 0) tests.push_back(fmt::format("open & {:#x}ul", guard.gates));
    for (const auto [truth, holds] : guard.conditions) {
      tests.push_back(is_bounded_[truth] ? fmt::format("may_be({}, {})", name(truth), holds)
                                         : (holds ? "" : "!") + name(truth));
    }
    return tests;
  }

  void write_steps(std::uint32_t loop) {
    std::vector<std::string> entered;
    const auto enter = [&](const std::vector<std::string>& tests) {
      const size_t shared = std::ranges::mismatch(entered, tests).in1 - entered.begin();
      for (; entered.size() > shared; entered.pop_back()) line("}}");
      while (entered.size() < tests.size()) line("if ({}) {{", entered.emplace_back(tests[entered.size()]));
    };
    for (const Step& step : steps_[loop]) {
      enter(tests_of(step.guard));
      if (step.runs_loop) {
        write_loop(function_[step.term].number);
      } else if (function_[step.term].op != Op::Exit) {
        write_term(step.term);
      }
    }
    enter({});
  }

  void write_loop(std::uint32_t index) {
    const Loop& loop = function_.loops[index];
    // Gates are not followed through a loop, so those before it stay open.
    for (Id id = 0; id < function_.terms.size() && loop.parent == 0 && arithmetic_ == Arithmetic::Affine; ++id) {
      if (!is_within(function_[id], index)) continue;
      for_each_need(function_, id, [&](Id need) {
        if (tracks_gates(need)) line("findings->open |= g{};", need);
      });
    }
    for (const Loop::Variable& variable : loop.variables)
      line("t{} = {};", variable.carried, as(variable.carried, variable.initial));
    line("for (;;) {{");
    write_steps(index + 1);
    line("if (!{} || (work -= {}) < 0) break;", decided(loop.again), round_costs_[index]);
    for (const Loop::Variable& variable : loop.variables)
      line("const {} n{} = {};", type_of(variable.carried), variable.carried, as(variable.carried, variable.next));
    for (const Loop::Variable& variable : loop.variables) line("t{0} = n{0};", variable.carried);
    line("}}");
    if (arithmetic_ == Arithmetic::Affine) line("if (work < 0) findings->doubts |= DOUBT_OPAQUE;");
    for (Id id = 0; id < function_.terms.size(); ++id) {
      const Term& term = function_[id];
      if (term.op == Op::Exit && term.number == index) line("t{} = {};", id, as(id, term.operands[0]));
    }
  }

  bool is_within(const Term& term, std::uint32_t outer) const {
    std::uint32_t loop = term.op == Op::Exit ? term.number + 1 : term.loop;
    while (loop > outer + 1) loop = function_.loops[loop - 1].parent;
    return loop == outer + 1;
  }

  /// An operand, which a shut gate puts far on the losing side.
  std::string operand_of(Id id, size_t index, bool bounded) const {
    const Term& term = function_[id];
    const Id operand = term.operands.at(index);
    std::string value = bounded ? bounds(operand) : name(operand);
    const GateSet gate = index < 2 ? gates_.of_operands[id].at(index) : 0;
    if (gate == 0) return value;
    const std::string far = term.op == Op::Max ? "-FAR" : "FAR";
    return fmt::format("(open & {:#x}ul ? {} : {})", gate, value, bounded ? "affine_constant(" + far + ")" : far);
  }

  std::string operands_of(Id id, bool bounded) const {
    std::vector<std::string> operands;
    for (size_t i = 0; i < 3 && function_[id].operands.at(i) != no_term; ++i)
      operands.push_back(operand_of(id, i, bounded));
    return fmt::format("{}", fmt::join(operands, ", "));
  }

  /// A product with a square or an exact factor has tighter bounds, and takes fewer instructions.
  std::string bounded_product(const Term& term) const {
    auto [a, b, addend] = term.operands;
    if (term.op == Op::Square) b = a;
    if (!is_bounded_[a]) std::swap(a, b);
    const std::string rest = addend == no_term ? "affine_constant(0.0f)" : bounds(addend);
    if (a == b) return fmt::format("affine_square_add({}, {})", bounds(a), rest);
    return fmt::format("affine_{}_add({}, {}, {})", is_bounded_[b] ? "multiply" : "scale", bounds(a), name(b), rest);
  }

  std::string expression(Id id) const {
    const Term& term = function_[id];
    const auto [a, b, c] = term.operands;
    if (term.op == Op::Lookup) {
      const size_t size = function_.tables[term.number].size();
      std::string entry =
          from_bits(term.scalar, fmt::format("table{}[clamp_index({}, {}u)]", term.number, name(a), size));
      if (!is_bounded_[id]) return entry;
      return fmt::format("{}_constant({})", term.scalar == Scalar::Truth ? "maybe" : "affine", entry);
    }
    if (term.op == Op::Select) {
      if (!is_bounded_[a] || !is_bounded_[id]) return fmt::format("{} ? {} : {}", decided(a), as(id, b), as(id, c));
      return fmt::format("{}_select(findings, {})", term.scalar == Scalar::Truth ? "maybe" : "affine",
                         operands_of(id, true));
    }
    if (!is_operation(term.op)) {
      constexpr std::array noises{"perlin", "ridged", "voronoi", "call"};
      return fmt::format("{}_jet(records, rows + {}, walk, {})",
                         noises.at(static_cast<size_t>(term.op) - static_cast<size_t>(Op::Perlin)), term.number,
                         operands_of(id, true));
    }

    const std::string_view operation = info_of(term.op).name;
    if (std::ranges::none_of(term.operands, [&](Id operand) { return operand != no_term && is_bounded_[operand]; })) {
      std::string plain = fmt::format(
          "{}_{}({})", function_[a].scalar == Scalar::Real || term.scalar == Scalar::Real ? plain_prefix() : "plain",
          operation, operands_of(id, false));
      if (!is_bounded_[id]) return plain;  // Else it is made from integers, which are exact or in doubt.
      return fmt::format("{}_constant({})", term.scalar == Scalar::Truth ? "maybe" : "affine", plain);
    }
    if (arithmetic_ == Arithmetic::Jet && term.op == Op::Multiply && is_bounded_[a] != is_bounded_[b])
      return fmt::format("jet_scale({}, {})", name(is_bounded_[a] ? a : b), name(is_bounded_[a] ? b : a));
    if (arithmetic_ == Arithmetic::Jet) return fmt::format("graph_{}(walk, {})", operation, operands_of(id, true));
    if (term.op == Op::Multiply || term.op == Op::MultiplyAdd || term.op == Op::Square) return bounded_product(term);
    return fmt::format("affine_{}(findings, {})", operation, operands_of(id, true));
  }

  void write_term(Id id) {
    line("t{} = {};", id, expression(id));
    if (!tracks_gates(id)) return;
    const Term& term = function_[id];
    const bool chooses = is_bounded_[id] && (term.op == Op::Min || term.op == Op::Max || term.op == Op::SmoothMin);
    for (size_t i = 0; i < 3 && term.operands.at(i) != no_term; ++i) {
      const GateSet gate = i < 2 ? gates_.of_operands[id].at(i) : 0;
      if (gate == 0 && !tracks_gates(term.operands.at(i))) continue;
      const std::string needed = fmt::format("g{} |= {} | {:#x}ul;", id, open_within(term.operands.at(i)), gate);
      if (chooses) {
        line("if (findings->counted & {}) {}", 1 << i, needed);
      } else {
        line("{}", needed);
      }
    }
  }

  const Function& function_;
  const Gates& gates_;
  const Arithmetic arithmetic_;
  const unsigned first_uniform_row_;
  const std::vector<std::vector<Step>> steps_;
  const std::vector<int> round_costs_;
  /// By term: whether it is bounds, or a plain value.
  std::vector<bool> is_bounded_;
  std::string text_;
};

}  // namespace

std::string write_opencl(const Function& function, const Gates& gates, Arithmetic arithmetic,
                         unsigned first_uniform_row) {
  return Writer(function, gates, arithmetic, first_uniform_row).write();
}

}  // namespace isomarch::ir
