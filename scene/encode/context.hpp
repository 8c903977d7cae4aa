#pragma once

// What the walk over the nodes hands down, and what it hands back.

#include "kernels/layout.h"
#include "scene/encode/materials.hpp"
#include "scene/encode/reach.hpp"

#include <functional>

namespace isomarch {

/// What a node inherits from those above it.
struct Context {
  Transform transform;  // To the innermost warp, or to the scene.
  Material material;
  const Table* named = nullptr;
  /// Subtracted from every shape's value, which moves a whole group's surface by as much.
  double offset = 0;
  Reach reach{};
  /// For a profile: how far along Z it matters, and whether it is turned about Y.
  double half_depth = infinity;
  bool revolved = false;
  int groups = 0;
  int warps = 0;
  bool negated = false;
  bool in_cutter = false;
  bool in_region = false;
  /// Only hard unions lie between it and the scene, whatever their numbers.
  bool stands_apart = false;
};

/// How an operand joins the accumulator.
struct Joint {
  unsigned flags = 0;  // WORD_*
  double k = 0;
  /// The accumulator is empty, so a group can use it without being opened.
  bool first = false;

  static Joint hard_union(const Context& context, bool first) {
    return {context.negated ? unsigned{device::WORD_MAX} : 0, 0, first};
  }
  bool is_hard_union() const { return k == 0 && (flags & device::WORD_CUT) == 0; }
};

/// The bounds of a node, in the space that `Context::transform` leads to.
struct Extent {
  Box reach;   // Outside, its value is above its reach.
  Box solid;   // Holds its surface.
  Box framed;  // Holds its bounded parts.

  void include(const Extent& other) {
    reach = hull(reach, other.reach);
    solid = hull(solid, other.solid);
    framed = hull(framed, other.framed);
  }
};

/// Writes one operand, with the context and the joint that it is given.
using Body = std::function<Extent(const Context&, const Joint&)>;

}  // namespace isomarch
