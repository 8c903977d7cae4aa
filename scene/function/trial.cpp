#include "scene/function/trial.hpp"

#include "scene/document/limits.hpp"
#include "scene/function/evaluate.hpp"
#include "scene/function/memo.hpp"

#include <fmt/core.h>

#include <cmath>

namespace isomarch {
namespace {

using TrialKey = std::tuple<BoundFunction, Vec3, Vec3>;

class Trial {
 public:
  Trial(const BoundFunction& bound, const Box& box) : evaluator_(*bound.function, bound.uniforms), box_(box) {}

  /// Roberts's sequence, which fills a box evenly however soon it is cut off.
  Vec3 point(int index) const {
    const Vec3 steps(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
    return box_.low + box_.size() * fract(0.5 + steps * (index + 1.0));
  }

  double value(const Vec3& p) {
    const ir::Evaluator::Outcome outcome = evaluator_(p);
    if (outcome.endless != nullptr) {
      throw SceneError(
          outcome.endless->place,
          fmt::format("at ({:.3g}, {:.3g}, {:.3g}) this loop has not ended within the limit of {} operations", p.x, p.y,
                      p.z, limits::loop_work));
    }
    work_ += static_cast<double>(outcome.cost) + 1;
    return outcome.results.x;
  }

  /// On each axis the gentler side counts, since the other may hold a jump.
  double slope(const Vec3& p, double here) {
    const double step = 0x1p-12 * std::max(largest(abs(p)), largest(box_.size()) / 64);
    Vec3 gradient(0);
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 shift(0);
      shift[axis] = step;
      const double ahead = std::abs(value(p + shift) - here);
      gradient[axis] = std::min(ahead, std::abs(value(p - shift) - here)) / step;
    }
    return length(gradient);
  }

  /// Follows the half that changes more, until a continuous function would hardly change at all.
  bool finds_jump(Vec3 a, Vec3 b, double steepness, double least_jump) {
    double at_a = value(a);
    double at_b = value(b);
    for (int halving = 0; halving < 14; ++halving) {
      const Vec3 middle = (a + b) / 2.0;
      const double there = value(middle);
      const bool first_half = !(std::abs(there - at_a) < std::abs(there - at_b));
      (first_half ? b : a) = middle;
      (first_half ? at_b : at_a) = there;
    }
    return std::abs(at_a - at_b) > 2 * steepness * length(a - b) + least_jump || std::isnan(at_a) != std::isnan(at_b);
  }

  double work() const { return work_; }

 private:
  ir::Evaluator evaluator_;
  Box box_;
  double work_ = 0;
};

NoiseBounds measure_noise(const BoundFunction& bound, const Box& box) {
  constexpr int least_points = 256;
  constexpr double most_work = 4e6;
  Trial trial(bound, box);
  NoiseBounds bounds;
  int points = 0;
  for (; points < least_points || trial.work() < most_work; ++points) {
    const Vec3 p = trial.point(points);
    const double value = trial.value(p);
    if (!std::isfinite(value)) continue;
    bounds.low = std::min(bounds.low, value);
    bounds.high = std::max(bounds.high, value);
    if (const double slope = trial.slope(p, value); std::isfinite(slope))
      bounds.steepness = std::max(bounds.steepness, slope);
  }
  const double span = bounds.high - bounds.low;
  for (int i = 0; i < points / 8 && !bounds.jumps; ++i)
    bounds.jumps = trial.finds_jump(trial.point(i), trial.point(i + 1), bounds.steepness, span / 256);
  return {bounds.low - span / 4, bounds.high + span / 4, 1.25 * bounds.steepness, bounds.jumps};
}

}  // namespace

double try_loops(const BoundFunction& bound, const Box& box) {
  const int points = bound.function->loops.empty() ? 1 : 16;
  Trial trial(bound, box);
  for (int i = 0; i < points; ++i) trial.value(trial.point(i));
  return trial.work() / points;
}

double try_estimate(const BoundFunction& bound, const Box& box) {
  static Memo<TrialKey, double> memo;
  return memo.get({bound, box.low, box.high}, [&] {
    constexpr int points = 128;
    Trial trial(bound, box);
    std::vector<double> slopes;
    for (int i = 0; i < points; ++i) {
      const double value = trial.value(trial.point(i));
      if (const double slope = value > 0 ? trial.slope(trial.point(i), value) : 0; slope > 0 && std::isfinite(slope))
        slopes.push_back(slope);
    }
    if (slopes.empty()) return 1.0;
    // An estimate is steep where its count of iterations changes, and rays do not mind. Between a half and a little
    // over 1, its author has chosen the margin.
    std::ranges::sort(slopes);
    const double typical = slopes[slopes.size() * 3 / 4];
    return typical > 1.25 ? typical : std::min(2 * typical, 1.0);
  });
}

NoiseBounds try_noise(const BoundFunction& bound, const Box& box) {
  static Memo<TrialKey, NoiseBounds> memo;
  return memo.get({bound, box.low, box.high}, [&] { return measure_noise(bound, box); });
}

}  // namespace isomarch
