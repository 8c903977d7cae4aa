#pragma once

// The IR on the host: for folding constants, for what depends on uniforms alone, and for a few trial points.

#include "scene/function/ir.hpp"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <span>

namespace isomarch::ir {

struct OpInfo {
  std::string_view name;
  int operands = 0;
  Scalar result = Scalar::Real;
  int cost = 0;
};

/// For one of FOR_EACH_OPERATION.
inline bool is_operation(Op op) { return op > Op::Call; }
const OpInfo& info_of(Op op);
/// About how many instructions any term takes.
int cost_of(Op op);

/// One of FOR_EACH_OPERATION, on the bits of its operands.
std::uint32_t apply(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c);

/// Evaluates a function as the device does, but that every noise is 0.
class Evaluator {
 public:
  struct Outcome {
    glm::vec4 results{0};
    /// About how many instructions it took, if no branch is skipped.
    long cost = 0;
    /// The loop that was running when the rounds were spent, if they were.
    const Loop* endless = nullptr;
  };

  /// Both must outlive it. `uniforms` has all the slots that the function reads.
  Evaluator(const Function& function, std::span<const float> uniforms);

  Outcome operator()(const glm::vec3& point);
  /// The bits of a term outside all loops, at the last point.
  std::uint32_t operator[](Id id) const { return values_[id]; }

 private:
  void run_terms(std::uint32_t loop);
  void run_loop(std::uint32_t index);

  const Function& function_;
  std::span<const float> uniforms_;
  /// By `Term::loop`.
  std::vector<std::vector<Id>> terms_of_loop_;
  std::vector<Id> first_exit_;
  std::vector<std::uint32_t> values_;
  glm::vec3 point_{0};
  long work_left_ = 0;
  Outcome outcome_;
};

/// What a round of each loop takes from the budget of `limits::loop_work`: its own terms, and 8 at least.
std::vector<int> round_costs(const Function& function);

}  // namespace isomarch::ir
