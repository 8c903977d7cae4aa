#include "app/field/routine_code.hpp"

#include "app/device/programs.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace isomarch {
namespace {

/// A call costs about 30 instructions, and each inlined copy its share of the compiling time.
const int largest_inlined = std::getenv("K_INLINE") != nullptr ? std::atoi(std::getenv("K_INLINE")) : 300;
/// Three leaves.
constexpr int largest_inlined_graphs = 1000;
/// A solid of more instructions is always quicker with its cells.
constexpr int largest_cheap_solid = 150;

constexpr const char* never_inlined = "__attribute__((noinline))";

}  // namespace

std::string routine_code(const std::vector<RoutinePtr>& routines, bool wide) {
  std::array<std::string, 6> lists;
  std::array<int, 6> sizes{};
  bool has_costly_solid = false;
  bool may_jump = false;
  bool has_cheap_solid = false;
  for (const RoutinePtr& routine : routines) {
    if (!routine) continue;
    sizes.at(static_cast<size_t>(routine->role)) += routine->size;
    has_costly_solid |= routine->role == Role::Solid && routine->size > largest_cheap_solid;
    may_jump |= routine->may_jump &&
                (routine->role == Role::Solid || routine->role == Role::Deform || routine->role == Role::Number);
    has_cheap_solid |= routine->role == Role::Solid && routine->size <= largest_cheap_solid;
  }

  std::string plain;
  std::string graphs;
  std::string wide_list;
  for (size_t index = 0; index < routines.size(); ++index) {
    if (!routines[index]) continue;
    const Routine& routine = *routines[index];
    const int size = sizes.at(static_cast<size_t>(routine.role));
    lists.at(static_cast<size_t>(routine.role)) += fmt::format(" X({})", index);
    if (routine.role == Role::Graph) {
      graphs +=
          fmt::format("FUNCTION Jet jet_routine_{}(Records records, Records rows, Walk* walk) {}", index, routine.jet);
      continue;
    }
    const bool is_inlined = size <= largest_inlined || routine.role == Role::Trap;
    plain += fmt::format("{} float4 plain_routine_{}(Records rows, float3 p, ulong open) {}",
                         is_inlined ? "FUNCTION" : never_inlined, index, routine.plain);
    if (wide && !routine.wide.empty()) {
      wide_list += fmt::format(" X({})", index);
      plain +=
          fmt::format("FUNCTION float4 wide_routine_{}(Records rows, double3 p, ulong open) {}", index, routine.wide);
    }
  }

  std::string text = fmt::format(
      "#define SCENE_WIDE_FUNCTIONS {:d}\n#define SCENE_COSTLY_SOLIDS {:d}\n#define SCENE_JUMPS {:d}\n#define "
      "SCENE_CHEAP_SOLIDS {:d}\n"
      "#define NOISE_LEAF {}\n#define FOR_EACH_WIDE(X){}\n",
      wide, has_costly_solid, may_jump && !std::getenv("K_NOJUMP"), has_cheap_solid,
      sizes.at(static_cast<size_t>(Role::Graph)) <= largest_inlined_graphs ? "FUNCTION" : never_inlined, wide_list);
  text += fmt::format("#define SCENE_LEAVES_AT_ONCE {}\n",
                      std::clamp(sizes.at(static_cast<size_t>(Role::Solid)) / 40, 3, 12));
  constexpr std::array names{"SOLID", "ESTIMATE", "TRAP", "DEFORM", "NUMBER", "GRAPH"};
  for (size_t role = 0; role < names.size(); ++role)
    text += fmt::format("#define FOR_EACH_{}(X){}\n", names.at(role), lists.at(role));
  text += include("field/segment.cl") + include("function/integers.h");
  if (wide) text += include("function/doubles.cl");
  return text + plain + (graphs.empty() ? "" : include("field/graph.cl") + graphs);
}

}  // namespace isomarch
