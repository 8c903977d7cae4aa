#pragma once

#include <cmath>
#include <numbers>
#include <numeric>

namespace isomarch {

/// Steps of this size visit each of `count` slots once, and any run of them is evenly spread.
inline size_t golden_stride(size_t count) {
  size_t stride = std::lround(static_cast<double>(count) / std::numbers::phi);
  while (std::gcd(stride, count) != 1) ++stride;
  return stride;
}

}  // namespace isomarch
