#include "app/system/confined_work.hpp"

#include <gtest/gtest.h>

namespace isomarch {
namespace {

using Ending = ConfinedResult::Ending;

constexpr Confinement confinement{1, size_t{64} << 20};

TEST(ConfinedWork, ReturnsItsOutputAndChangesNothingHere) {
  std::string text(1'000'000, '\n');
  const ConfinedResult result = run_confined(confinement, [&] { return text += '\0'; });
  EXPECT_EQ(result.ending, Ending::Finished);
  EXPECT_TRUE(result.output == text + '\0');
  EXPECT_EQ(run_confined(confinement, [] { return ""; }).ending, Ending::Finished);
}

TEST(ConfinedWork, EndsWhenItsTimeIsSpent) {
  const auto spin = [] {
    for (volatile bool goes_on = true; goes_on;) continue;
    return "";
  };
  EXPECT_EQ(run_confined(confinement, spin).ending, Ending::OutOfTime);
}

TEST(ConfinedWork, MayCrashThrowOrRunOutOfMemory) {
  EXPECT_EQ(run_confined(confinement, []() -> std::string { std::abort(); }).ending, Ending::Crashed);
  EXPECT_EQ(run_confined(confinement, []() -> std::string { throw std::exception(); }).ending, Ending::Crashed);
  EXPECT_EQ(run_confined(confinement, [] { return std::string(4 * confinement.bytes, ' '); }).ending, Ending::Crashed);
}

}  // namespace
}  // namespace isomarch
