// From instructions in doubles to the records and tapes of the device.

#include "kernels/joint.h"
#include "kernels/layout.h"
#include "scene/encode/grid_bounds.hpp"
#include "scene/encode/precision.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace isomarch {
namespace {

using namespace device;

/// Every ray tries the box of each word that stands apart. More are quicker in cells.
constexpr long most_apart = 12;

/// Follows the tape, and tells the longest lever of the two operands that each word joins.
class Levers {
 public:
  explicit Levers(const Vec3& anchor) : anchor_(anchor) {}

  double at(const Instruction& instruction) {
    double operand = lever_of(instruction, anchor_);
    if (instruction.kind == KIND_OPEN) {
      const double of_warps = std::max(groups_.back().of_warps, operand);
      groups_.push_back({of_warps, of_warps});
    } else if (instruction.kind == KIND_CLOSE || instruction.kind == KIND_PAINT || instruction.kind == KIND_MORPH) {
      operand = groups_.back().longest;
      groups_.pop_back();
    }
    return groups_.back().longest = std::max(groups_.back().longest, operand);
  }

 private:
  struct Group {
    double of_warps, longest;
  };

  Vec3 anchor_;
  std::vector<Group> groups_{{0, 0}};
};

Box relative(const Box& box, const Vec3& anchor) { return {box.low - anchor, box.high - anchor}; }

glm::uvec2 write_instruction(const Instruction& instruction, double lever, bool has_glass, const Vec3& anchor,
                             RecordWriter& records) {
  const Box box = relative(instruction.box, anchor);
  records.set_point(instruction.row + ROW_LOW, box.low, instruction.reach);
  records.set_point(instruction.row + ROW_HIGH, box.high, row_as_float(instruction.material));
  records.set_point(instruction.row + ROW_CENTRE, instruction.centre - (instruction.in_warp ? Vec3(0) : anchor),
                    instruction.rounding);

  double k = instruction.blend;
  uint flags = instruction.flags;
  const bool is_group = instruction.kind == KIND_CLOSE;
  const bool hard_union = k == 0 && (flags & WORD_CUT) == 0 && (is_group || instruction.is_shape());
  if (hard_union && ((flags & WORD_NEGATED) != 0 || instruction.is_glass || (is_group && has_glass)))
    flags |= WORD_SEAM;
  // Far from the origin, the host's doubles have their rounding errors too.
  if ((flags & WORD_SEAM) != 0) k = SEAM_WIDTH * (lever + 0x1p-29 * largest(abs(anchor)));
  const uint k_bits = as_uint(std::max(static_cast<float>(k), HARD_JOINT)) + (WORD_FLAGS + 1) / 2;
  return make_word(instruction.row, instruction.kind, (k_bits & ~uint{WORD_FLAGS}) | flags);
}

/// `kept` are the instructions of `words`.
Tape write_tape(const InstructionList& kept, Words words, const Box& focus, const Vec3& anchor, bool may_nest) {
  Tape tape{.words = std::move(words), .grid = choose_grid(kept, focus), .outer = {}, .surroundings = {}, .apart = {}};
  const Box cluster = may_nest ? find_cluster(kept, tape.grid) : Box{};
  if (!cluster.empty()) tape.grid = cluster;
  InstructionList outer;
  for (size_t i = 0; i < kept.size(); ++i) {
    const Box within = overlap(tape.grid, kept[i]->box);
    const Vec3 sides = within.empty() ? Vec3(0) : within.size();
    tape.edges += sides.x + sides.y + sides.z;
    tape.faces += sides.x * sides.y + sides.y * sides.z + sides.z * sides.x;
    tape.volume += sides.x * sides.y * sides.z;
    if (contains(tape.grid, kept[i]->box)) continue;
    outer.push_back(kept[i]);
    tape.outer.push_back(tape.words[i]);
  }
  if (!cluster.empty())
    tape.surroundings.push_back(write_tape(outer, std::exchange(tape.outer, {}), focus, anchor, false));
  tape.grid = relative(tape.grid, anchor);
  for (Words* list : {&tape.words, &tape.outer}) {
    if (!list->empty()) list->back() = with_flags(list->back(), word_flags(list->back()) | WORD_LAST);
  }
  return tape;
}

/// The glass materials that meet a larger body of another, as a drink does its cup.
std::set<unsigned> inner_glass(const Instructions& instructions) {
  constexpr size_t most_containers = 256;
  std::map<unsigned, Box> by_material;
  for (const Instruction& instruction : instructions) {
    if (instruction.is_glass)
      by_material[instruction.material] = hull(by_material[instruction.material], instruction.box);
  }
  std::vector<std::pair<unsigned, Box>> bodies(by_material.begin(), by_material.end());
  std::ranges::stable_sort(bodies, std::greater(),
                           [](const auto& body) { return body.second.empty() ? 0 : length(body.second.size()); });
  std::set<unsigned> inner;
  for (size_t i = 0; i < bodies.size(); ++i) {
    for (size_t larger = 0; larger < std::min(i, most_containers); ++larger) {
      if (!overlap(bodies[i].second, bodies[larger].second).empty()) inner.insert(bodies[i].first);
    }
  }
  return inner;
}

}  // namespace

void assemble(const Instructions& instructions, const Box& focus, RecordWriter& records, Geometry& geometry) {
  Levers levers(geometry.anchor);
  Words words;
  words.reserve(instructions.size());
  const bool has_glass = std::ranges::any_of(instructions, &Instruction::is_glass);
  const bool few_apart = std::ranges::count_if(instructions, &Instruction::stands_apart) <= most_apart;
  const auto is_apart = [&](const Instruction& instruction) { return few_apart && instruction.stands_apart; };
  Words apart;
  for (const Instruction& instruction : instructions) {
    words.push_back(write_instruction(instruction, levers.at(instruction), has_glass, geometry.anchor, records));
    if (is_apart(instruction)) apart.push_back(with_flags(words.back(), word_flags(words.back()) | WORD_LAST));
    std::uint64_t& kinds = is_apart(instruction) ? geometry.features.apart_kinds : geometry.features.kinds;
    // Groups come and go with the numbers, and every kernel knows them.
    if (instruction.kind > KIND_CLOSE) kinds |= std::uint64_t{1} << instruction.kind;
  }
  const auto write = [&](const std::function<bool(unsigned)>& keeps_glass) {
    InstructionList kept;
    Words kept_words;
    for (size_t i = 0; i < words.size(); ++i) {
      if (is_apart(instructions[i]) || (instructions[i].is_glass && !keeps_glass(instructions[i].material))) continue;
      kept.push_back(&instructions[i]);
      kept_words.push_back(words[i]);
    }
    Tape tape = write_tape(kept, std::move(kept_words), focus, geometry.anchor, true);
    tape.apart = apart;
    geometry.features.surroundings |= !tape.surroundings.empty();
    return tape;
  };
  geometry.tape = write([](unsigned) { return true; });
  if (!has_glass) return;
  const std::set<unsigned> inner = inner_glass(instructions);
  if (!inner.empty()) geometry.within_glass.push_back(write([&](unsigned glass) { return inner.contains(glass); }));
  geometry.within_glass.push_back(write([](unsigned) { return false; }));
}

}  // namespace isomarch
