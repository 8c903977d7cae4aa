#include "scene/function/routine.hpp"

#include "scene/function/evaluate.hpp"
#include "scene/function/memo.hpp"
#include "scene/function/opencl_writer.hpp"
#include "scene/function/passes.hpp"

namespace isomarch {

using namespace ir;

namespace {

/// In a smaller function, testing gates would cost what they save.
constexpr int least_size_for_gates = 300;
/// Leaves a quarter of the gates for what lies within and around the groups of one long union.
constexpr int most_groups = 48;

bool may_jump(const Term& term) {
  using enum Op;
  constexpr std::array all{Select, Floor, Divide,    Sqrt,       InverseSqrt, Log2, Power,
                           Acos,   Atan2, RealToInt, RealToUint, RealToBits,  Exit};
  return std::ranges::count(all, term.op) > 0;
}

Routine compile(const Function& given, Role role, unsigned noise_rows) {
  Routine routine;
  routine.role = role;
  routine.function = role == Role::Graph ? given : invert_divisors(find_smooth_minima(given));
  Function function = hoist_uniforms(routine.function, routine.hoisted);
  routine.size = total_cost(function);
  routine.may_jump = std::ranges::any_of(function.terms, may_jump);
  if (role == Role::Graph) {
    routine.jet = write_opencl(function, choose_gates(function, false), Arithmetic::Jet, noise_rows);
    return routine;
  }

  function = fuse_products(function);
  const bool wants_gates = role == Role::Solid && routine.size >= least_size_for_gates;
  if (wants_gates)
    function = copy_trivial_terms(group_extrema(function, std::max(routine.size / most_groups, least_gated_cost)));
  const Gates gates = choose_gates(function, wants_gates);
  routine.plain = write_opencl(function, gates, Arithmetic::Plain);
  if (role <= Role::Trap) routine.wide = write_opencl(function, gates, Arithmetic::Wide);
  if (role == Role::Solid) routine.bounds = write_bounds_code(function, gates, routine.hoisted.size());
  return routine;
}

}  // namespace

Rows Routine::parameters(std::span<const float> uniforms) const {
  Rows rows((hoisted.size() + 3) / 4, glm::vec4(0));
  if (hoisted.empty()) return rows;
  Evaluator evaluator(function, uniforms);
  evaluator(glm::vec3(0));
  for (size_t i = 0; i < hoisted.size(); ++i) rows[i / 4][static_cast<int>(i % 4)] = real_of(evaluator[hoisted[i]]);
  return rows;
}

RoutinePtr compile_routine(const Function& function, Role role, unsigned noise_rows) {
  static Memo<std::pair<Role, Function>, RoutinePtr> memo;
  return memo.get({role, function},
                  [&] { return std::make_shared<const Routine>(compile(function, role, noise_rows)); });
}

bool have_same_code(const Routine& a, const Routine& b) {
  return &a == &b || (a.role == b.role && a.plain == b.plain && a.jet == b.jet);
}

}  // namespace isomarch
