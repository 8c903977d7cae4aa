#include "app/jobs/names.hpp"

#include <gtest/gtest.h>

namespace isomarch {
namespace {

TEST(Names, TheLastRunOfHashesInTheFileNameIsTheNumber) {
  EXPECT_EQ(numbered("f####.png", 7), "f0007.png");
  EXPECT_EQ(numbered("##.png", 123), "123.png");
  EXPECT_EQ(numbered("c#/take#2-###.exr", 45), "c#/take#2-045.exr");
  EXPECT_EQ(numbered("c#/still.png", 1), "c#/still.png");
  EXPECT_EQ(partial_name("out/a.b.PNG"), "out/a.b.partial.PNG");
}

}  // namespace
}  // namespace isomarch
