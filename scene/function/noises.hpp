#pragma once

#include "scene/document/schema.hpp"
#include "scene/function/trial.hpp"

#include <functional>

namespace isomarch {

struct Noise {
  BoundFunction bound;
  /// The parameters of its leaves.
  Rows rows;
  /// No value lies farther from zero.
  double amplitude = 0;
  /// It divides by a noise that may be zero.
  bool has_pole = false;
};

/// A `shader` among the leaves, once it is in the records.
struct NoiseShader {
  unsigned row = 0;
  NoiseBounds bounds;
};

/// `noise` is a validated noise or a number.
Noise compile_noise(const Value& noise, const Place& place,
                    const std::function<NoiseShader(const Table&)>& write_shader);

}  // namespace isomarch
