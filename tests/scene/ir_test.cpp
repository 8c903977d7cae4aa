#include "scene/function/evaluate.hpp"
#include "scene/function/ir_builder.hpp"

#include <gtest/gtest.h>

namespace isomarch::ir {
namespace {

class Ir : public testing::Test {
 protected:
  /// Doubles x until it is no less than y. It also carries the number of rounds.
  std::pair<Id, Id> doubling_loop() {
    builder.begin_loop({});
    const Id value = builder.carry(x);
    const Id rounds = builder.carry(builder.real(0));
    const Id again = builder.make(Op::Less, value, y);
    const std::uint32_t loop =
        builder.end_loop(again, {builder.make(Op::Add, value, value), builder.make(Op::Add, rounds, builder.real(1))});
    return {builder.exit(loop, value), builder.exit(loop, rounds)};
  }

  Builder builder;
  const Id x = builder.coordinate(0);
  const Id y = builder.coordinate(1);
};

TEST_F(Ir, EqualTermsHaveOneIdAndConstantsFold) {
  EXPECT_EQ(builder.make(Op::Add, x, y), builder.make(Op::Add, y, x));
  EXPECT_NE(builder.make(Op::Subtract, x, y), builder.make(Op::Subtract, y, x));
  EXPECT_EQ(builder.make(Op::Multiply, builder.real(3), builder.real(4)), builder.real(12));
  EXPECT_EQ(builder.make(Op::Power, x, builder.real(2)), builder.make(Op::Multiply, x, x));
  EXPECT_EQ(builder.length({x}), builder.make(Op::Abs, x));
}

TEST_F(Ir, SelectsBecomeSimplerTerms) {
  const Id less = builder.make(Op::Less, x, y);
  const Id equal = builder.make(Op::Equal, x, y);
  EXPECT_EQ(builder.select(less, x, y), builder.make(Op::Min, x, y));
  EXPECT_EQ(builder.select(builder.make(Op::Not, less), x, y), builder.make(Op::Max, x, y));
  EXPECT_EQ(builder.select(less, equal, less), builder.make(Op::And, less, equal));
  EXPECT_EQ(builder.select(less, less, equal), builder.make(Op::Or, less, equal));
}

TEST_F(Ir, ALoopRunsUntilItsConditionFailsOrItsBudgetIsSpent) {
  const auto [value, rounds] = doubling_loop();
  const Function function = builder.finish({value, rounds});
  Evaluator evaluator(function, {});
  EXPECT_EQ(evaluator({3, 20, 0}).results, glm::vec4(24, 3, 0, 0));
  EXPECT_EQ(evaluator({3, 20, 0}).endless, nullptr);
  EXPECT_EQ(evaluator({0, 20, 0}).endless, function.loops.data());
}

TEST_F(Ir, OnlyWhatTheResultsNeedIsKept) {
  const Id index = builder.make(Op::RealToInt, y);
  builder.pick({builder.real(1), builder.real(2), builder.real(3)}, index);
  doubling_loop();
  const Id entry = builder.pick({builder.real(4), builder.real(5), builder.real(6)}, index);
  const Function function = builder.finish({doubling_loop().first, entry});
  EXPECT_EQ(function.tables.size(), 1);
  ASSERT_EQ(function.loops.size(), 1);
  EXPECT_EQ(function.loops[0].variables.size(), 1);
  EXPECT_EQ(Evaluator(function, {})({3, 20, 0}).results, glm::vec4(24, 6, 0, 0));
}

TEST_F(Ir, UndoForgetsTermsAndLoops) {
  const Builder::Mark start = builder.mark();
  builder.make(Op::Sin, x);
  builder.begin_loop({});
  builder.undo(start);
  EXPECT_EQ(builder.size(), 2);
  const Id cosine = builder.make(Op::Cos, x);
  EXPECT_NE(builder.make(Op::Sin, x), cosine);
  EXPECT_EQ(builder.finish({doubling_loop().first}).loops.at(0).parent, 0);
}

TEST_F(Ir, WrongOperandsAreRefused) {
  const Id inside = builder[doubling_loop().first].operands[0];
  EXPECT_THROW(builder.make(Op::Sin, inside), std::invalid_argument);
  EXPECT_THROW(builder.make(Op::IntAdd, x, y), std::invalid_argument);
  EXPECT_THROW(builder.make(Op::Add, x), std::invalid_argument);
  EXPECT_THROW(builder.select(x, x, y), std::invalid_argument);
  EXPECT_THROW(builder.pick({x, builder.integer(1)}, builder.integer(0)), std::invalid_argument);
}

}  // namespace
}  // namespace isomarch::ir
