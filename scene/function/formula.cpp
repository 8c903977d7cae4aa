#include "scene/function/formula.hpp"

#include "kernels/layout.h"
#include "scene/document/printable.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

namespace isomarch {
namespace {

using namespace device;

struct SyntaxError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An expression, and its value where that does not depend on the point.
struct Term {
  Expression code;
  std::optional<double> value{};
};

struct Function {
  std::string_view name;
  int operation;
  double parameter;
  double (*of_one)(double);
  double (*of_two)(double, double) = nullptr;
};

const std::vector<Function>& functions() {
  static const std::vector<Function> all{
      {"sin", EXPR_SIN, 0, [](double x) { return std::sin(x); }},
      {"cos", EXPR_SIN, pi / 2, [](double x) { return std::cos(x); }},
      {"sqrt", EXPR_SQRT, 0, [](double x) { return std::sqrt(x); }},
      {"abs", EXPR_ABS, 0, [](double x) { return std::abs(x); }},
      {"exp", EXPR_EXP, 0, [](double x) { return std::exp(x); }},
      {"log", EXPR_LOG, 0, [](double x) { return std::log(x); }},
      {"atan2", EXPR_ATAN2, 0, nullptr, [](double y, double x) { return std::atan2(y, x); }},
      {"min", EXPR_MIN, 0, nullptr, [](double a, double b) { return std::min(a, b); }},
      {"max", EXPR_MAX, 0, nullptr, [](double a, double b) { return std::max(a, b); }},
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

  Expression parse() {
    if (text_.size() > limits::formula_characters)
      fail(fmt::format("longer than the limit of {} characters", limits::formula_characters));
    Term result = sum();
    if (peek() != '\0') fail("expected an operator, got " + upcoming());
    return std::move(result.code);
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

  Term constant(double value) const {
    if (!(std::abs(value) <= limits::magnitude)) fail("this is not a finite number within the limit");
    return {Expression::constant(value), value};
  }

  Term negate(Term term) const {
    return term.value ? constant(-*term.value) : Term{unary(EXPR_NEGATE, std::move(term.code))};
  }

  Term reciprocal(Term term) const {
    return term.value ? constant(1 / *term.value) : Term{unary(EXPR_RECIPROCAL, std::move(term.code))};
  }

  Term multiply(Term a, Term b) const {
    if (a.value && b.value) return constant(*a.value * *b.value);
    return {binary(EXPR_MULTIPLY, std::move(a.code), std::move(b.code))};
  }

  Term raise(Term base, Term exponent) const {
    if (base.value && exponent.value) return constant(std::pow(*base.value, *exponent.value));
    if (!exponent.value) {
      return {unary(EXPR_EXP, multiply({unary(EXPR_LOG, std::move(base.code))}, std::move(exponent)).code)};
    }
    const double n = std::abs(*exponent.value);
    if (n == 0) return constant(1);
    if (n != 1) base.code = unary(n == 2 ? EXPR_SQUARE : n == 0.5 ? EXPR_SQRT : EXPR_POWER, std::move(base.code), n);
    return *exponent.value < 0 ? reciprocal(std::move(base)) : std::move(base);
  }

  Term sum() {
    Term total = product();
    while (peek() == '+' || peek() == '-') {
      const bool minus = text_[at_++] == '-';
      Term next = minus ? negate(product()) : product();
      total = total.value && next.value ? constant(*total.value + *next.value)
                                        : Term{binary(EXPR_ADD, std::move(total.code), std::move(next.code))};
    }
    return total;
  }

  Term product() {
    Term total = power();
    while (peek() == '*' || peek() == '/') {
      const bool divide = text_[at_++] == '/';
      Term next = divide ? reciprocal(power()) : power();
      total = multiply(std::move(total), std::move(next));
    }
    return total;
  }

  Term power() {
    if (++depth_ > limits::formula_nesting)
      fail(fmt::format("nested deeper than the limit of {}", limits::formula_nesting));
    Term result;
    if (accept('-')) {
      result = negate(power());
    } else if (accept('+')) {
      result = power();
    } else {
      result = atom();
      if (accept('^')) result = raise(std::move(result), power());
    }
    --depth_;
    return result;
  }

  Term atom() {
    if (accept('(')) {
      Term inner = sum();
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

  Term named(std::string_view name) {
    if (name == "x" || name == "y" || name == "z") return {{{glm::vec4(EXPR_COORDINATE, name[0] - 'x', 0, 0)}}};
    if (name == "pi") return constant(pi);
    const auto function = std::ranges::find(functions(), name, &Function::name);
    if (function != functions().end()) return call(*function);
    if (const auto value = values_.find(name); value != values_.end()) return constant(value->second);
    std::vector<std::string_view> known{"x", "y", "z", "pi"};
    for (const auto& [other, number] : values_) known.push_back(other);
    for (const Function& other : functions()) known.push_back(other.name);
    at_ -= name.size();
    fail(fmt::format("unknown name {}{}", quote(name), suggestion(name, known)));
  }

  Term call(const Function& function) {
    expect('(');
    Term result = sum();
    if (function.of_one != nullptr) {
      result = result.value ? constant(function.of_one(*result.value))
                            : Term{unary(function.operation, std::move(result.code), function.parameter)};
    } else {
      expect(',');
      do {
        Term next = sum();
        result = result.value && next.value
                     ? constant(function.of_two(*result.value, *next.value))
                     : Term{binary(function.operation, std::move(result.code), std::move(next.code))};
      } while (function.operation != EXPR_ATAN2 && accept(','));
    }
    expect(')');
    return result;
  }

  std::string_view text_;
  std::map<std::string_view, double> values_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Complaint check_formula(const Table& formula) {
  if (const Value* values = formula.find("values")) {
    for (const Member& member : values->table().members) {
      const bool built_in = std::ranges::count(functions(), member.key, &Function::name) > 0;
      if (built_in || member.key == "x" || member.key == "y" || member.key == "z" || member.key == "pi") {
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

Expression parse_formula(const Table& formula) { return Parser(formula).parse(); }

}  // namespace isomarch
