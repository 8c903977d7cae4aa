#pragma once

// What the host learns of a shader by evaluating it at some points. The points are always the same.

#include "scene/function/ir.hpp"
#include "scene/math/space.hpp"

namespace isomarch {

/// A function with the values of its uniforms.
struct BoundFunction {
  std::shared_ptr<const ir::Function> function;
  std::vector<float> uniforms;

  bool operator==(const BoundFunction&) const = default;
};

/// About how many instructions a point of `box` takes. Throws a SceneError at a loop that passes `limits::loop_work`.
double try_loops(const BoundFunction& bound, const Box& box);

/// How steep a fractal's estimate is at most, but for its jumps: 1 if it is a true distance.
double try_estimate(const BoundFunction& bound, const Box& box);

struct NoiseBounds {
  double low = 0;
  double high = 0;
  double steepness = 0;
  bool jumps = false;

  double amplitude() const { return std::max(-low, high); }
};

/// With a margin for what the points miss.
NoiseBounds try_noise(const BoundFunction& bound, const Box& box);

}  // namespace isomarch
