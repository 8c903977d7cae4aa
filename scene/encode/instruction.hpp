#pragma once

#include "kernels/layout.h"
#include "scene/encode/geometry.hpp"
#include "scene/encode/record_writer.hpp"

namespace isomarch {

/// A word of the tape while the tree is walked: in doubles, and with a box that later nodes may still change.
struct Instruction {
  unsigned row = 0;
  unsigned kind = 0;
  unsigned flags = 0;
  float blend = 0;  // The k of its joint.
  float reach = 0;
  float rounding = 0;
  unsigned material = 0;  // Its row.
  /// In the space of the innermost warp that is still open, and in the end in the scene's.
  Box box;
  Vec3 centre{0};
  bool in_warp = false;
  /// A convex shape with nothing done to it, which costs little to march without cells.
  bool plain = false;
  bool is_glass = false;
  /// A function or a fractal that may be traced by itself.
  bool stands_apart = false;
  /// For its lever: how far its surface is from the anchor at least, and how far beside its centre it turns.
  float clearance = 0;
  float radius = 0;
  /// From the anchor to the centre of its material's pattern.
  float pattern_distance = 0;

  bool is_shape() const { return kind >= device::KIND_SOLID; }
};

using Instructions = std::vector<Instruction>;

/// Completes the records and writes the tapes. `focus` is a region that deserves cells although the shapes in it are
/// endless.
void assemble(const Instructions& instructions, const Box& focus, RecordWriter& records, Geometry& geometry);

}  // namespace isomarch
