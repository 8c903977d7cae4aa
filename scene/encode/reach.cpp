#include "scene/encode/reach.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isomarch {

void Reach::enter_blend(double k, bool chamfer, double shapes) {
  if (k == 0) return;
  constexpr double quadratic_rate = 2.455;  // The least of -log(w) / (1 - w)², at w = 0.285.
  const double decay = k / (chamfer ? std::numbers::ln2 : quadratic_rate);
  chain_.largest_k = std::max(chain_.largest_k, k);
  chain_.decay = std::max(chain_.decay, decay);
  if (decay_ == 0) decays_to_vanish_ = std::log(shapes / most_weight_lost);
  decay_ = std::max(decay_, decay);
}

void Reach::open_group() {
  outer_chains_ += chain_.reach();
  chain_ = {};
}

double Reach::Chain::reach() const { return std::min(k_sum, largest_k - decay * std::log(most_weight_lost)); }

double Reach::value() const { return std::min(outer_chains_ + chain_.reach(), decay_ * decays_to_vanish_) + widening_; }

}  // namespace isomarch
