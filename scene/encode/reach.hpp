#pragma once

// An operand's *reach* is the value above which it can be left out.
//
// A smooth joint ignores an operand that lies k above its result. So the sum of the k on the way to the root is a
// reach that loses nothing, but in a blend of thousands it spans the scene. Two more bounds follow from the operand's
// *weight*, the derivative of the root by it. A quadratic joint that gives it the weight w ends k (1 - w)² below it,
// and a chamfer gives it 1/2 and ends at most k below it. Either way w ≤ exp(-descent / decay). Weights multiply and
// descents add, so on the surface an operand of value v weighs at most exp(-v / decay), whatever the tree.
//
//   - In any tree, n shapes above decay × log(n / ε) together weigh less than ε.
//   - In a *chain*, whose operands join one accumulator, any number of them lower it by less than k. So those above
//     k + decay × log(1 / ε) together weigh less than ε. A group within a chain adds its own reach to the chain's.
//
// The reach is the least of the three. Leaving out a weight of ε moves the value by at most ε × decay.

#include <cmath>
#include <numbers>

namespace isomarch {

class Reach {
 public:
  /// For pictures, which need only the surface: ε turns a normal by less than one of their 255 levels.
  Reach() = default;
  /// For values, which must be right up to `band` from zero: ε is a few rounding errors.
  explicit Reach(double band) : decays_to_lose_(std::log(0x1p20)), band_(band) {}

  /// Enters a node of `shapes` shapes, whose joints have this k.
  void enter_blend(double k, bool chamfer, double shapes);
  /// Lets the operand pass joints whose k add up to this.
  void pass_joints(double k_sum) { chain_.k_sum += k_sum; }
  /// Starts a new chain, whose result is an operand of the present one.
  void open_group();
  /// For what shifts or rounds the value by up to `amount`, as a displacement does.
  void widen(double amount) { widening_ += amount; }

  bool is_widened() const { return widening_ > 0; }
  double value() const;

 private:
  struct Chain {
    double k_sum = 0;
    double largest_k = 0;
    double decay = 0;
  };

  double chain_reach() const;

  double decays_to_lose_ = 7 * std::numbers::ln2;  // log(1 / ε)
  double band_ = 0;
  Chain chain_;
  double outer_chains_ = 0;
  /// For the bound that holds in any tree: the longest decay on the way, and log(n / ε) of the outermost blend.
  double decay_ = 0;
  double decays_to_vanish_ = 0;
  double widening_ = 0;
};

}  // namespace isomarch
