#include "base/random.h"

#include "gtest/gtest.h"

namespace agora {
namespace {

TEST(RandomTest, GivesThePublishedSequenceOfSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.Next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.Next(), 0x6e789e6aa1b965f4U);
}

TEST(RandomTest, SpreadsEvenlyOverARange) {
  Random random(1);
  double sum = 0;
  for (int i = 0; i < 1000000; ++i) {
    const double drawn = random.Between(2, 4);
    ASSERT_TRUE(drawn >= 2 && drawn < 4) << drawn;
    sum += drawn;
  }
  EXPECT_NEAR(sum / 1000000, 3, 0.003);
}

}  // namespace
}  // namespace agora
