// Runs each target on its seeds, and on all that it has ever found. The targets
// have expectations of their own.

#include <filesystem>
#include <string>

#include "base/files.h"
#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"

namespace agora::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

class ReplayTest : public testing::TestWithParam<Target> {};

TEST_P(ReplayTest, KeepsItsRulesOnSeedsAndFinds) {
  const Target& target = GetParam();
  const Inputs seeds = target.seeds();
  EXPECT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) target.run(seed);

  const std::filesystem::path finds = "tests/fuzz/finds/" + target.name;
  if (!IsPresent(finds)) return;
  for (const auto& find : std::filesystem::directory_iterator(finds)) {
    SCOPED_TRACE(find.path());
    target.run(ReadFile(find).value());
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, ReplayTest, testing::ValuesIn(AllTargets()),
                         [](const auto& one) { return one.param.name; });

}  // namespace
}  // namespace agora::fuzz
