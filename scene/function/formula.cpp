#include "scene/function/formula.hpp"

#include "scene/document/printable.hpp"
#include "scene/function/ir_builder.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

namespace isomarch {
namespace {

using ir::Id, ir::Op;

struct SyntaxError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A term of the function; or its value, as long as that does not depend on the point.
struct Operand {
  Id id = ir::no_term;
  std::optional<double> value{};
  /// The value follows from `values`, so a slider may change it.
  bool is_variable = false;
};

using Arguments = const std::vector<Id>&;

struct Function {
  std::string_view name;
  size_t least, most;  // Arguments.
  Id (*make)(ir::Builder& builder, Arguments arguments);
};

template <Op Operation>
Id unary(ir::Builder& builder, Arguments arguments) {
  return builder.make(Operation, arguments[0]);
}

template <Id (ir::Builder::*Derived)(Id)>
Id derived(ir::Builder& builder, Arguments arguments) {
  return (builder.*Derived)(arguments[0]);
}

template <Op Operation>
Id from_left(ir::Builder& builder, Arguments arguments) {
  return std::accumulate(arguments.begin() + 1, arguments.end(), arguments[0],
                         [&](Id a, Id b) { return builder.make(Operation, a, b); });
}

const std::vector<Function>& functions() {
  using ir::Builder;
  constexpr size_t any = limits::formula_characters;
  static const std::vector<Function> all{
      {"sin", 1, 1, unary<Op::Sin>},
      {"cos", 1, 1, unary<Op::Cos>},
      {"tan", 1, 1, derived<&Builder::tan>},
      {"asin", 1, 1, derived<&Builder::asin>},
      {"acos", 1, 1, unary<Op::Acos>},
      {"atan", 1, 2, [](Builder& b, Arguments a) { return b.make(Op::Atan2, a[0], a.size() > 1 ? a[1] : b.real(1)); }},
      {"atan2", 2, 2, from_left<Op::Atan2>},
      {"tanh", 1, 1, unary<Op::Tanh>},
      {"sqrt", 1, 1, unary<Op::Sqrt>},
      {"exp", 1, 1, derived<&Builder::exp>},
      {"log", 1, 1, derived<&Builder::log>},
      {"abs", 1, 1, unary<Op::Abs>},
      {"sign", 1, 1, derived<&Builder::sign>},
      {"floor", 1, 1, unary<Op::Floor>},
      {"fract", 1, 1, derived<&Builder::fract>},
      {"mod", 2, 2, [](Builder& b, Arguments a) { return b.mod(a[0], a[1]); }},
      {"min", 2, any, from_left<Op::Min>},
      {"max", 2, any, from_left<Op::Max>},
      {"clamp", 3, 3, [](Builder& b, Arguments a) { return b.clamp(a[0], a[1], a[2]); }},
      {"mix", 3, 3, [](Builder& b, Arguments a) { return b.make(Op::Mix, a[0], a[1], a[2]); }},
      {"hypot", 2, any, [](Builder& b, Arguments a) { return b.length(a); }},
  };
  return all;
}

/// Recursive descent. `^` binds tightest and to the right, so that -x^2 is -(x^2).
class Parser {
 public:
  explicit Parser(const Table& formula) : text_(formula["expression"].text()) {
    if (const Value* values = formula.find("values")) {
      for (const Member& member : values->table().members) values_[member.key] = member.value.number();
    }
  }

  BoundFunction parse() {
    if (text_.size() > limits::formula_characters)
      fail(fmt::format("longer than the limit of {} characters", limits::formula_characters));
    const Id result = term_of(sum());
    if (peek() != '\0') fail("expected an operator, got " + upcoming());
    return {std::make_shared<const ir::Function>(builder_.finish({result})), uniforms_};
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw SyntaxError(fmt::format("at character {}: {}", at_ + 1, cause));
  }

  std::string upcoming() const { return at_ < text_.size() ? quote(start_of(text_.substr(at_), 12)) : "the end"; }

  char peek() {
    while (at_ < text_.size() && std::isspace(static_cast<unsigned char>(text_[at_])) != 0) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool accept(char symbol) {
    if (peek() != symbol) return false;
    ++at_;
    return true;
  }

  void expect(char symbol) {
    if (!accept(symbol)) fail(fmt::format("expected \"{}\"", symbol));
  }

  Operand constant(double value, bool is_variable = false) const {
    if (!(std::abs(value) <= limits::magnitude)) fail("this is not a finite number within the limit");
    return {ir::no_term, value, is_variable};
  }

  /// Equal numbers of the text share a uniform, so that equal parts of it are computed once.
  Id term_of(const Operand& operand) {
    if (!operand.value) return operand.id;
    const auto value = static_cast<float>(*operand.value);
    const size_t slot =
        operand.is_variable ? uniforms_.size() : slot_of_number_.try_emplace(value, uniforms_.size()).first->second;
    if (slot == uniforms_.size()) uniforms_.push_back(value);
    return builder_.uniform(slot);
  }

  Operand join(Op op, const Operand& a, const Operand& b, double (*in_doubles)(double, double)) {
    if (a.value && b.value) return constant(in_doubles(*a.value, *b.value), a.is_variable || b.is_variable);
    if (op == Op::Divide && b.value) constant(1 / *b.value);
    const Id left = term_of(a);
    // A square or a root is far cheaper than any power, and has better bounds.
    const bool is_fixed =
        op == Op::Power && b.value && !b.is_variable && (*b.value == std::floor(*b.value) || *b.value == 0.5);
    return {builder_.make(op, left, is_fixed ? builder_.real(*b.value) : term_of(b))};
  }

  Operand sum() {
    Operand total = product();
    while (peek() == '+' || peek() == '-') {
      total = text_[at_++] == '-' ? join(Op::Subtract, total, product(), [](double a, double b) { return a - b; })
                                  : join(Op::Add, total, product(), [](double a, double b) { return a + b; });
    }
    return total;
  }

  Operand product() {
    Operand total = power();
    while (peek() == '*' || peek() == '/') {
      total = text_[at_++] == '/' ? join(Op::Divide, total, power(), [](double a, double b) { return a / b; })
                                  : join(Op::Multiply, total, power(), [](double a, double b) { return a * b; });
    }
    return total;
  }

  Operand power() {
    if (++depth_ > limits::formula_nesting)
      fail(fmt::format("nested deeper than the limit of {}", limits::formula_nesting));
    Operand result;
    if (accept('-')) {
      result = power();
      result =
          result.value ? constant(-*result.value, result.is_variable) : Operand{builder_.make(Op::Negate, result.id)};
    } else if (accept('+')) {
      result = power();
    } else {
      result = atom();
      if (accept('^')) result = join(Op::Power, result, power(), [](double a, double b) { return std::pow(a, b); });
    }
    --depth_;
    return result;
  }

  Operand atom() {
    if (accept('(')) {
      const Operand inner = sum();
      expect(')');
      return inner;
    }
    const size_t start = at_;
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (peek() == '.' || std::isdigit(static_cast<unsigned char>(peek())) != 0) {
      double value = 0;
      const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
      if (error != std::errc()) fail("this is not a number that can be read");
      at_ = end - text_.data();
      return constant(value);
    }
    while (at_ < text_.size() && in_name(text_[at_])) ++at_;
    if (at_ == start) fail(R"(expected a number, a name or "(", got )" + upcoming());
    return named(text_.substr(start, at_ - start));
  }

  Operand named(std::string_view name) {
    if (name == "x" || name == "y" || name == "z") return {builder_.coordinate(name[0] - 'x')};
    if (name == "pi") return constant(pi);
    const auto function = std::ranges::find(functions(), name, &Function::name);
    const auto value = values_.find(name);
    if (function != functions().end() && (value == values_.end() || peek() == '(')) return call(*function);
    if (value != values_.end()) return constant(value->second, true);
    std::vector<std::string_view> known{"x", "y", "z", "pi"};
    for (const auto& [other, number] : values_) known.push_back(other);
    for (const Function& other : functions()) known.push_back(other.name);
    at_ -= name.size();
    fail(fmt::format("unknown name {}{}", quote(name), suggestion(name, known)));
  }

  Operand call(const Function& function) {
    expect('(');
    std::vector<Operand> operands{sum()};
    while (operands.size() < function.least || (operands.size() < function.most && peek() == ',')) {
      expect(',');
      operands.push_back(sum());
    }
    expect(')');

    // Given constants, the builder computes the result.
    const bool is_constant =
        std::ranges::all_of(operands, [](const Operand& operand) { return operand.value.has_value(); });
    std::vector<Id> arguments;
    arguments.reserve(operands.size());
    for (const Operand& operand : operands)
      arguments.push_back(is_constant ? builder_.real(*operand.value) : term_of(operand));
    const Id result = function.make(builder_, arguments);
    if (!is_constant) return {result};
    return constant(ir::real_of(builder_[result].number), std::ranges::any_of(operands, &Operand::is_variable));
  }

  ir::Builder builder_;
  std::vector<float> uniforms_;
  std::map<float, size_t> slot_of_number_;
  std::string_view text_;
  std::map<std::string_view, double> values_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Complaint check_formula(const Table& formula) {
  if (const Value* values = formula.find("values")) {
    for (const Member& member : values->table().members) {
      if (member.key == "x" || member.key == "y" || member.key == "z" || member.key == "pi") {
        return {"values", quote(member.key) + " already has a meaning"};
      }
    }
  }
  try {
    parse_formula(formula);
  } catch (const SyntaxError& error) {
    return {"expression", error.what()};
  }
  return {};
}

BoundFunction parse_formula(const Table& formula) { return Parser(formula).parse(); }

}  // namespace isomarch
