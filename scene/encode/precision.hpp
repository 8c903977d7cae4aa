#pragma once

// How much precision a camera asks of each word.
//
// A word's rounding error is in proportion to the larger of two lengths: from the anchor to the point, which the choice
// of the anchor takes care of, and from the word's own centre to the point. Its *lever* is how much the second can
// exceed the first. It is 0 for whatever is small or far away, and the radius for a globe that the camera stands on.

#include "scene/encode/instruction.hpp"

#include <set>

namespace isomarch {

/// From a lever of this many heights of the view, seams and the gaps below shadows reach a pixel.
constexpr double longest_float_lever = 512;
/// How much longer a lever may be in doubles.
constexpr double gain_of_doubles = 0x1p29;

/// What the encoder must know beforehand, and learns from an earlier walk.
struct Precision {
  Vec3 anchor{0};
  double band = 0;  // The viewpoint's.
  /// The shapes to evaluate in doubles, by their index among the origins.
  std::set<size_t> in_doubles{};
  /// What detail follows. There is none for points, nor for the first walk of a scene that frames itself.
  std::optional<Camera> camera{};

  /// At a box in the scene's coordinates; endless without a camera. What follows it must be among the viewpoint's
  /// `details`, or it will not follow the viewer: see `steps_of_detail`.
  double view_height(const Box& box) const { return camera ? view_height_at(*camera, box) : infinity; }
};

/// The steps that the view asks of `detail`. The geometry then serves only the cameras that ask for the same.
int steps_of_detail(Detail detail, const Precision& precision, Geometry& geometry);

double lever_of(const Instruction& instruction, const Vec3& anchor);

/// The anchor of `geometry` if that is good enough, and else the best.
Vec3 choose_anchor(const Instructions& instructions, const Geometry& geometry, const Camera& camera);
std::set<size_t> shapes_needing_doubles(const Instructions& instructions, const Geometry& geometry,
                                        const Camera& camera);
/// A warning about the word whose rounding errors show most, or nothing if none show.
std::string find_imprecision(const Instructions& instructions, const Geometry& geometry, const Camera& camera);

}  // namespace isomarch
