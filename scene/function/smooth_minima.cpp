// People spell the smooth minimum in many ways, with `mix` and `clamp` or with `max` and `abs`. So it is not matched by
// its terms: a small piece of the graph that has two inputs is tried on some numbers.

#include "scene/function/evaluate.hpp"
#include "scene/function/passes.hpp"
#include "scene/function/rewriter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

namespace isomarch::ir {
namespace {

constexpr size_t most_terms = 16;

/// Terms, from the last to the first, that need nothing but each other, constants and two inputs.
struct Piece {
  std::vector<Id> terms;
  std::array<Id, 2> inputs{};
};

/// sign × SmoothMin(signs[0] × a, signs[1] × b, k)
struct Match {
  std::array<Id, 2> inputs{};
  std::array<float, 2> signs{};
  float sign = 0;
  float k = 0;
};

bool is_polynomial_or_choice(Op op) {
  using enum Op;
  return std::ranges::count(std::array{Add, Subtract, Multiply, Divide, Negate, Square, Abs, Min, Max, Mix}, op) > 0;
}

float value_of(const Function& function, const Piece& piece, float a, float b) {
  std::map<Id, std::uint32_t> values{{no_term, 0}, {piece.inputs[0], bits_of(a)}, {piece.inputs[1], bits_of(b)}};
  const auto bits = [&](Id id) { return values.contains(id) ? values[id] : function[id].number; };
  for (auto id = piece.terms.rbegin(); id != piece.terms.rend(); ++id) {
    const auto [x, y, z] = function[*id].operands;
    values[*id] = apply(function[*id].op, bits(x), bits(y), bits(z));
  }
  return real_of(values[piece.terms.front()]);
}

std::optional<Match> match_piece(const Function& function, const Piece& piece) {
  const float middle = value_of(function, piece, 0, 0);
  if (!std::isnormal(middle)) return std::nullopt;
  Match match{.inputs = piece.inputs, .sign = middle < 0 ? 1.0F : -1.0F, .k = 4 * std::abs(middle)};
  // In units of k: within the blend, beside it, and far enough to show a clamp.
  constexpr std::array trials{0.0F, 0.13F, -0.41F, 0.77F, -1.3F, 2.9F, -47.0F, 311.0F, -1e5F, 1e6F};
  const auto agrees_at = [&](float a, float b) {
    const float wanted =
        real_of(apply(Op::SmoothMin, bits_of(match.signs[0] * a), bits_of(match.signs[1] * b), bits_of(match.k)));
    return std::abs(value_of(function, piece, a, b) - match.sign * wanted) <=
           2e-6F * (match.k + std::abs(a) + std::abs(b));
  };
  for (const int signs : {0, 1, 2, 3}) {
    match.signs = {(signs & 1) != 0 ? -1.0F : 1.0F, (signs & 2) != 0 ? -1.0F : 1.0F};
    const bool agrees = std::ranges::all_of(trials, [&](float a) {
      return std::ranges::all_of(trials, [&](float b) { return agrees_at(a * match.k, b * match.k); });
    });
    if (agrees) return match;
  }
  return std::nullopt;
}

/// Takes in the latest input again and again, since all of a smooth minimum's terms follow its operands.
std::optional<Match> match_at(const Function& function, Id root) {
  Piece piece;
  bool chooses = false;
  std::set<Id, std::greater<>> inputs{root};
  while (!inputs.empty() && piece.terms.size() < most_terms && is_polynomial_or_choice(function[*inputs.begin()].op)) {
    const Term& term = function[piece.terms.emplace_back(inputs.extract(inputs.begin()).value())];
    chooses |= term.op == Op::Min || term.op == Op::Max;
    for (const Id operand : term.operands) {
      if (operand != no_term && function[operand].op != Op::Constant) inputs.insert(operand);
    }
    if (inputs.size() != 2 || !chooses) continue;
    piece.inputs = {*inputs.rbegin(), *inputs.begin()};
    if (const std::optional<Match> match = match_piece(function, piece)) return match;
  }
  return std::nullopt;
}

}  // namespace

Function find_smooth_minima(const Function& function) {
  return Rewriter::rewrite(function, [&](Rewriter& out, Id id, const Term& term) {
    const bool is_sum = term.op == Op::Add || term.op == Op::Subtract;
    const std::optional<Match> match = is_sum ? match_at(function, id) : std::nullopt;
    if (!match) return out.add(term);
    const auto with_sign = [&](Id value, float sign) { return sign < 0 ? out.negate(value) : value; };
    const Id a = with_sign(out.copy_of(match->inputs[0]), match->signs[0]);
    const Id b = with_sign(out.copy_of(match->inputs[1]), match->signs[1]);
    return with_sign(out.make(Op::SmoothMin, a, b, out.real(match->k)), match->sign);
  });
}

}  // namespace isomarch::ir
