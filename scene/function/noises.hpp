#pragma once

#include "scene/function/expression.hpp"

namespace isomarch {

struct Noise {
  Expression expression;
  /// No value lies farther from zero.
  double amplitude = 0;
};

/// `noise` is a validated noise or a number.
Noise compile_noise(const Value& noise, const Place& place);

}  // namespace isomarch
