#include "tests/scenarios/liveliness.h"

#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/scenarios/trial.h"
#include "tests/support/status_matchers.h"

namespace agora::scenarios {
namespace {

using LivelinessTest = ::testing::TestWithParam<uint64_t>;
INSTANTIATE_TEST_SUITE_P(Seeds, LivelinessTest, ::testing::Values(1, 2));

TEST_P(LivelinessTest, TheAgoraMeetsItsTargets) {
  ASSERT_OK_AND_ASSIGN(const bridge::TownPlan plan, PlanOf("agora"));

  const Liveliness figures = MeasureLiveliness(plan, /*days=*/4, GetParam());

  EXPECT_THAT(figures.Misses(), ::testing::IsEmpty()) << figures.ToString();
}

}  // namespace

}  // namespace agora::scenarios
