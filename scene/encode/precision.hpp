#pragma once

// How much precision a camera asks of each word.
//
// A word's rounding error is in proportion to the larger of two lengths: from the anchor to the point, which the choice
// of the anchor takes care of, and from the word's own centre to the point. Its *lever* is how much the second can
// exceed the first. It is 0 for whatever is small or far away, and the radius for a globe that the camera stands on.

#include "scene/encode/instruction.hpp"

#include <set>

namespace isomarch {

/// What the encoder must know beforehand, and learns from an earlier walk.
struct Precision {
  Vec3 anchor{0};
  double band = 0;  // The viewpoint's.
  /// The shapes to evaluate in doubles, by their index among the origins.
  std::set<size_t> in_doubles{};
};

double lever_of(const Instruction& instruction, const Vec3& anchor);

/// The anchor of `geometry` if that is good enough, and else the best.
Vec3 choose_anchor(const Instructions& instructions, const Geometry& geometry, const Camera& camera);
std::set<size_t> shapes_needing_doubles(const Instructions& instructions, const Geometry& geometry,
                                        const Camera& camera);
/// A warning about the word whose rounding errors show most, or nothing if none show.
std::string find_imprecision(const Instructions& instructions, const Geometry& geometry, const Camera& camera);

}  // namespace isomarch
