#include "scene/encode/reach.hpp"

#include <algorithm>

namespace isomarch {

void Reach::enter_blend(double k, bool chamfer, double shapes) {
  if (k == 0) return;
  constexpr double quadratic_rate = 2.455;  // The least of -log(w) / (1 - w)², at w = 0.285.
  const double decay = k / (chamfer ? std::numbers::ln2 : quadratic_rate);
  chain_.largest_k = std::max(chain_.largest_k, k);
  chain_.decay = std::max(chain_.decay, decay);
  if (decay_ == 0) decays_to_vanish_ = std::log(shapes) + decays_to_lose_;
  decay_ = std::max(decay_, decay);
}

void Reach::open_group() {
  outer_chains_ += chain_reach();
  chain_ = {};
}

double Reach::chain_reach() const { return std::min(chain_.k_sum, chain_.largest_k + chain_.decay * decays_to_lose_); }

double Reach::value() const {
  return std::min(outer_chains_ + chain_reach(), decay_ * decays_to_vanish_) + widening_ + band_;
}

}  // namespace isomarch
