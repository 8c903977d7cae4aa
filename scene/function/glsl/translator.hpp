#pragma once

// Runs a module once, on terms instead of numbers. Calls are written out, a branch on an unknown condition runs both
// sides and selects between what they stored, and a loop is either unrolled or run once on carried variables.
//
// translate.cpp has the start and the end, instructions.cpp what lies within a block, branches.cpp and loops.cpp the
// rest.

#include "scene/function/glsl/memory.hpp"
#include "scene/function/glsl/operations.hpp"
#include "scene/function/glsl/translate.hpp"

namespace isomarch::glsl {

/// The shader passes a limit that it might keep with less unrolling.
struct TooLong : SceneError {
  using SceneError::SceneError;
};

class Translator {
 public:
  /// A nest of loops may be unrolled into about `unrolled_terms`.
  Translator(const Module& module, const Locator& locate, size_t unrolled_terms)
      : module_(module), locate_(locate), unrolled_terms_(unrolled_terms) {}

  Shader translate();

 private:
  using Terms = std::vector<ir::Id>;

  struct Pointer {
    struct Index {
      ir::Id term;
      size_t count;
      size_t stride;
    };

    const Type* type = nullptr;
    /// Where the indices that are no constants are all 0.
    size_t cell = 0;
    std::vector<Index> indices{};
    /// The variable, if only a real fragment shader would have its value.
    ResultId absent = 0;
  };

  struct Value {
    const Type* type = nullptr;
    Terms terms{};
    Pointer pointer{};
  };

  /// One way out of a piece of code.
  struct Jump {
    ResultId target;
    /// That it is taken, given that the piece is entered.
    ir::Id condition;
    Memory memory;
    /// How many terms there were when it was last taken.
    size_t terms_before;
  };
  /// All ways out, each to another target. Exactly one is taken.
  using Flow = std::vector<Jump>;
  using Code = std::function<Flow(Memory)>;
  /// The target of a return.
  static constexpr ResultId caller = 0;

  /// While it lives, a jump to its label ends the code that is being run, and waits for others that go there.
  class Stop {
   public:
    Stop(Translator& translator, ResultId label) : count_(++translator.stops_[label]) {}
    Stop(const Stop&) = delete;
    ~Stop() { --count_; }

   private:
    int& count_;
  };

  /// What is known about a loop in one chain of calls. It makes the passes over a nest of loops add up, not multiply.
  struct Loop {
    const Block* header = nullptr;
    /// The first block after the test at its top, if it has one.
    ResultId body = 0;
    bool is_rolled = false;
    /// The test is made once before the loop, and then at the end of each round.
    bool is_rotated = false;
    /// The last pass over its body made more terms before its last way out than after it.
    bool leaves_late = false;
    std::map<size_t, ir::Scalar> changed_cells{};
  };

  struct Frame {
    const Routine* routine = nullptr;
    size_t first_cell = 0;
    size_t end = 0;
    /// The same for the same chain of calls.
    size_t chain = 0;
  };

  // translate.cpp
  void declare_global(const Instruction& variable, Memory& memory);
  void declare_uniform(const std::string& name, const Type& type, size_t cell, const Terms& initial, Memory& memory);
  const Pointer& global(std::string_view name) const;
  Terms results(const Memory& memory);
  void check_and_mark_uniforms();
  /// Stands for what has no value at a point in space. That is an error only if the results depend on it.
  Terms absent_value(const Type& type, const std::string& cause);
  Terms from_real(ir::Id real, const Type& type);
  size_t allocate(size_t cells);
  void spend(size_t steps);
  Place place_of(const Instruction& instruction) const;
  Place place() const;

  // instructions.cpp
  void execute(const Instruction& instruction, Memory& memory);
  Terms compute(const Instruction& instruction, Memory& memory);
  Terms compute_operation(const Instruction& instruction, Memory& memory);
  Terms rearrange(const Instruction& instruction);
  void define(const Instruction& instruction, Terms terms);
  Value value(ResultId id);
  ir::Id scalar(ResultId id);
  const Pointer& pointer(ResultId id) const;
  /// To the cells of a variable or a phi of the function that is running.
  Pointer local(ResultId id, const Type* type) const;
  void append_constant(const Instruction& constant, int depth, Terms& terms);
  std::vector<const Type*> scalars_of(const Type& type);
  Pointer access(Pointer pointer, std::span<const Word> indices);
  Terms load(const Pointer& pointer, const Memory& memory);
  ir::Id load_cell(size_t cell, std::span<const Pointer::Index> indices, ir::Scalar scalar, const Memory& memory);
  void store(const Pointer& pointer, const Terms& terms, Memory& memory);
  void store_cells(size_t cell, std::span<const Pointer::Index> indices, ir::Id condition, const Terms& terms,
                   Memory& memory);
  ir::Id is_index(const Pointer::Index& index, size_t position);
  /// A cell that was never written holds zero.
  ir::Id or_zero(ir::Id term, ir::Scalar scalar) { return term == ir::no_term ? builder_.constant(scalar, 0) : term; }

  // branches.cpp
  Terms call(const Routine& routine, const Instruction& site, Memory& memory);
  /// Up to the stops. With `enters`, the first block runs even if it is one, or the header of a loop.
  Flow run(ResultId label, Memory memory, bool enters = false);
  /// Also gives the label at which the construct that it heads goes on.
  std::pair<Flow, ResultId> run_block(const Block& block, Memory memory);
  Flow run_switch(const Block& block, const Memory& memory);
  Flow run_side(const Block& block, ResultId target, ir::Id condition, const Memory& memory);
  Flow leave_routine(const Instruction& instruction, Memory memory);
  void set_phis(const Block& from, ResultId target, Memory& memory);
  Flow jump(ResultId target, Memory memory);
  Flow either(ir::Id condition, Flow if_true, Flow if_false);
  /// `flow`, with `rest` run where it jumps to `label`.
  Flow then(Flow flow, ResultId label, const Code& rest);
  /// The jumps in `left`, or else, under `condition`, those of `rest`.
  Flow sequence(Flow left, ir::Id condition, Flow rest);
  Memory merge(ir::Id condition, const Memory& if_true, Memory if_false);
  std::vector<size_t> differences(const Memory& a, const Memory& b);
  static std::optional<Jump> take(Flow& flow, ResultId target);

  // loops.cpp
  Flow run_loop(const Block& header, const Memory& memory);
  ResultId find_body(const Block& header);
  Flow run_test(const Loop& loop, Memory memory);
  Flow run_body(Loop& loop, Memory memory);
  Flow run_round(Loop& loop, Memory memory);
  std::optional<Flow> unroll(Loop& loop, Memory memory);
  Flow roll(Loop& loop, const Memory& memory);
  Flow never_ending(const Loop& loop, Memory memory);
  bool note_changes(Loop& loop, const Memory& before, const Memory& after);
  bool counts_rounds(ir::Id again, const std::vector<ir::Loop::Variable>& variables) const;
  void take_out(std::uint32_t loop, ir::Id first_term, const Terms& repeated, const Memory& before, Flow& exits);

  const Module& module_;
  const Locator& locate_;
  const size_t unrolled_terms_;
  ir::Builder builder_;
  Shader shader_;

  /// GLSL has no recursion, so each result has one value at a time.
  std::unordered_map<ResultId, Value> values_;
  std::unordered_map<ResultId, int> stops_;
  std::map<std::pair<size_t, ResultId>, size_t> chains_;
  std::map<std::pair<size_t, ResultId>, Loop> loops_;
  /// The error for each `absent_value`, which are uniforms with slots past the real ones.
  std::vector<std::pair<const Instruction*, std::string>> absences_;
  std::map<const Instruction*, size_t> absence_at_;
  std::uint32_t slots_ = 0;
  size_t discarded_cell_ = 0;

  Frame frame_;
  /// The conditions under which the present code runs.
  Terms path_;
  const Instruction* current_ = nullptr;
  int depth_ = 0;
  size_t steps_ = 0;
  size_t paid_requests_ = 0;
};

}  // namespace isomarch::glsl
