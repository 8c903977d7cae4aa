#include "app/field/routine_code.hpp"

#include "app/device/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace isomarch {
namespace {

/// In instructions, for all routines of a role. The copies of a larger one would not fit a GPU's instruction cache.
constexpr int largest_inlined = 300;
/// Three leaves.
constexpr int largest_inlined_graphs = 1000;
/// A larger solid is always quicker with its survey's cells.
constexpr int largest_cheap_solid = 150;

constexpr std::array<std::pair<Role, const char*>, 6> role_names{{{Role::Solid, "SOLID"},
                                                                  {Role::Estimate, "ESTIMATE"},
                                                                  {Role::Trap, "TRAP"},
                                                                  {Role::Deform, "DEFORM"},
                                                                  {Role::Number, "NUMBER"},
                                                                  {Role::Graph, "GRAPH"}}};

using Routines = std::vector<RoutinePtr>;

const char* linkage(bool inlined) { return inlined ? "FUNCTION" : "__attribute__((noinline))"; }

int size_of(const Routines& routines, Role role) {
  int size = 0;
  for (const RoutinePtr& routine : routines) size += routine && routine->role == role ? routine->size : 0;
  return size;
}

/// The macro that calls X with the index of each routine that is `wanted`.
std::string list_of(const Routines& routines, std::string_view name, const auto& wanted) {
  std::string text = fmt::format("#define FOR_EACH_{}(X)", name);
  for (size_t index = 0; index < routines.size(); ++index) {
    if (routines[index] && wanted(*routines[index])) text += fmt::format(" X({})", index);
  }
  return text + '\n';
}

std::string switches(const Routines& routines, bool wide) {
  const auto define = [&](std::string_view name, const auto& holds) {
    return fmt::format("#define SCENE_{} {:d}\n", name, std::ranges::any_of(routines, [&](const RoutinePtr& routine) {
                         return routine && holds(*routine);
                       }));
  };
  std::string text = fmt::format("#define SCENE_WIDE_FUNCTIONS {:d}\n", wide);
  text += define("CHEAP_SOLIDS",
                 [](const Routine& own) { return own.role == Role::Solid && own.size <= largest_cheap_solid; });
  text += define("COSTLY_SOLIDS",
                 [](const Routine& own) { return own.role == Role::Solid && own.size > largest_cheap_solid; });
  text += define("JUMPS", [](const Routine& own) {
    return own.may_jump && (own.role == Role::Solid || own.role == Role::Deform || own.role == Role::Number);
  });
  // As many as take about twice as long as the solids do.
  text += fmt::format("#define SCENE_LEAVES_AT_ONCE {}\n", std::clamp(size_of(routines, Role::Solid) / 40, 3, 12));
  text += fmt::format("#define NOISE_LEAF {}\n", linkage(size_of(routines, Role::Graph) <= largest_inlined_graphs));
  for (const auto& role : role_names)
    text += list_of(routines, role.second, [&](const Routine& own) { return own.role == role.first; });
  return text + list_of(routines, "WIDE", [&](const Routine& own) { return wide && !own.wide.empty(); });
}

}  // namespace

std::string routine_code(const Routines& routines, bool wide) {
  std::string text = switches(routines, wide) + include("field/segment.cl") + include("function/integers.h");
  if (wide) text += include("function/doubles.cl");
  std::string graphs;
  for (size_t index = 0; index < routines.size(); ++index) {
    if (!routines[index]) continue;
    const Routine& routine = *routines[index];
    if (routine.role == Role::Graph) {
      graphs +=
          fmt::format("FUNCTION Jet jet_routine_{}(Records records, Records rows, Walk* walk) {}", index, routine.jet);
      continue;
    }
    const bool is_inlined = size_of(routines, routine.role) <= largest_inlined || routine.role == Role::Trap;
    text += fmt::format("{} float4 plain_routine_{}(Records rows, float3 p, ulong open) {}", linkage(is_inlined), index,
                        routine.plain);
    if (wide && !routine.wide.empty())
      text +=
          fmt::format("FUNCTION float4 wide_routine_{}(Records rows, double3 p, ulong open) {}", index, routine.wide);
  }
  return graphs.empty() ? text : text + include("field/graph.cl") + graphs;
}

}  // namespace isomarch
