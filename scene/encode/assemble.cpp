// From instructions in doubles to the records and tapes of the device.

#include "kernels/joint.h"
#include "kernels/layout.h"
#include "scene/encode/instruction.hpp"

#include <cmath>

namespace isomarch {
namespace {

using namespace device;
using Instructions = std::vector<Instruction>;

bool is_shape(const Instruction& instruction) { return instruction.kind >= KIND_FORMULA; }

/// Small shapes need the most precision, so they weigh the most.
Vec3 choose_anchor(const Instructions& instructions) {
  Vec3 sum(0);
  double total = 0;
  for (const Instruction& instruction : instructions) {
    const bool finite = instruction.box.finite();
    if (finite ? !is_shape(instruction) : instruction.in_warp || instruction.box.empty()) continue;
    const double size = finite ? largest(instruction.box.size()) : limits::magnitude;
    if (size == 0) continue;
    sum += (finite ? instruction.box.centre() : instruction.centre) / (size * size);
    total += 1 / (size * size);
  }
  return total > 0 ? sum / total : Vec3(0);
}

double largest_finite(const Vec3& v) { return largest(glm::mix(abs(v), Vec3(0), glm::isinf(v))); }

Box relative(const Box& box, const Vec3& anchor) { return {box.low - anchor, box.high - anchor}; }

glm::uvec2 write_instruction(const Instruction& instruction, Geometry& geometry) {
  const Box box = relative(instruction.box, geometry.anchor);
  const Vec3 centre = instruction.centre - (instruction.in_warp ? Vec3(0) : geometry.anchor);
  const auto set = [&](int offset, const Vec3& v) {
    glm::vec4& row = geometry.records[instruction.row + offset];
    row = glm::vec4(glm::clamp(v, -double{FAR}, double{FAR}), row.w);
  };
  set(ROW_LOW, box.low);
  set(ROW_HIGH, box.high);
  set(0, centre);

  double k = instruction.blend;
  if ((instruction.flags & WORD_HARD_CUT) != 0) {
    // Where a cutter is flush with a face, a smooth joint lifts the value to k/4: several times the rounding error.
    k = 0x1p-18 * (k + std::max({largest_finite(box.low), largest_finite(box.high),
                                 is_shape(instruction) ? largest_finite(centre) : 0}));
  }
  const uint k_bits = as_uint(std::max(static_cast<float>(k), HARD_JOINT)) + (WORD_FLAGS + 1) / 2;
  return {instruction.row << KIND_BITS | instruction.kind, (k_bits & ~uint{WORD_FLAGS}) | instruction.flags};
}

/// The hull of the bounded shapes, less a few plain ones, such as a ground, that would make every cell coarse.
Box choose_grid(const std::vector<const Instruction*>& instructions, const Box& focus) {
  constexpr size_t most_left_out = 8;
  const auto size = [](const Box& box) { return largest(box.size()); };
  std::vector<Box> largest_plain;  // By falling size.
  Box grid = focus;
  for (const Instruction* instruction : instructions) {
    const Box& box = instruction->box;
    if (!is_shape(*instruction) || !box.finite()) continue;
    if (!instruction->plain || (largest_plain.size() == most_left_out && size(box) <= size(largest_plain.back()))) {
      grid = hull(grid, box);
      continue;
    }
    largest_plain.insert(std::ranges::upper_bound(largest_plain, size(box), std::greater(), size), box);
    if (largest_plain.size() > most_left_out) {
      grid = hull(grid, largest_plain.back());
      largest_plain.pop_back();
    }
  }
  for (auto box = largest_plain.rbegin(); box != largest_plain.rend(); ++box) {
    if (grid.empty() || size(*box) <= 4 * size(grid)) grid = hull(grid, *box);
  }
  return grid;
}

Tape write_tape(const Instructions& instructions, const Words& words, bool with_glass, const Box& focus,
                const Vec3& anchor) {
  Tape tape;
  std::vector<const Instruction*> kept;
  for (size_t i = 0; i < words.size(); ++i) {
    if (instructions[i].glass && !with_glass) continue;
    kept.push_back(&instructions[i]);
    tape.words.push_back(words[i]);
  }
  const Box grid = choose_grid(kept, focus);
  for (size_t i = 0; i < kept.size(); ++i) {
    const Box both = hull(grid, kept[i]->box);
    if (both.low != grid.low || both.high != grid.high) tape.outer.push_back(tape.words[i]);
  }
  tape.grid = relative(grid, anchor);
  for (Words* list : {&tape.words, &tape.outer}) {
    if (!list->empty()) list->back().y |= WORD_LAST;
  }
  return tape;
}

}  // namespace

void assemble(const Instructions& instructions, const Box& focus, Geometry& geometry) {
  geometry.anchor = choose_anchor(instructions);
  Words words;
  words.reserve(instructions.size());
  bool has_glass = false;
  bool has_opaque = false;
  for (const Instruction& instruction : instructions) {
    words.push_back(write_instruction(instruction, geometry));
    // Groups come and go with the numbers, and every kernel knows them.
    if (instruction.kind > KIND_CLOSE) geometry.features.kinds |= std::uint64_t{1} << instruction.kind;
    has_glass |= instruction.glass;
    has_opaque |= is_shape(instruction) && !instruction.glass;
  }
  geometry.tape = write_tape(instructions, words, true, focus, geometry.anchor);
  if (has_glass && has_opaque) geometry.opaque = write_tape(instructions, words, false, focus, geometry.anchor);
}

const Origin* Geometry::origin_of(unsigned row) const {
  const auto found = std::ranges::lower_bound(origins, row, {}, &Origin::row);
  return found != origins.end() && found->row == row ? &*found : nullptr;
}

}  // namespace isomarch
