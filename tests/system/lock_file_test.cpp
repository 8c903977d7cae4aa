#include "app/system/lock_file.hpp"

#include "tests/system/scratch.hpp"

namespace isomarch {
namespace {

using LockFiles = ScratchTest;

TEST_F(LockFiles, ASlotHasOneHolderAndTheLastUserRemovesTheFile) {
  {
    const LockFile second("lock");
    {
      const LockFile first("lock");
      EXPECT_TRUE(first.take(0, 4));
      EXPECT_FALSE(second.take(4, 9));
      EXPECT_TRUE(second.take(5, 9));
    }
    EXPECT_THAT(files(), testing::ElementsAre("lock"));
    EXPECT_TRUE(second.take(0, 4));
  }
  EXPECT_THAT(files(), testing::IsEmpty());
}

}  // namespace
}  // namespace isomarch
