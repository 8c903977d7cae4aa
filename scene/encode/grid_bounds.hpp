#pragma once

// Which part of space gets cells.

#include "scene/encode/instruction.hpp"

namespace isomarch {

using InstructionList = std::vector<const Instruction*>;

/// The hull of `focus` and the bounded shapes, less a few plain ones, such as a ground, that would make every cell
/// coarse.
Box choose_grid(const InstructionList& instructions, const Box& focus);

/// A small part of `grid` that holds thousands of shapes and a good share of all, or else an empty box.
Box find_cluster(const InstructionList& instructions, const Box& grid);

}  // namespace isomarch
