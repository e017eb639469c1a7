// `agora simulate --visitors`, as an author runs it.

#include <filesystem>

#include "base/files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

TEST(StandInsTest, FinishTheQuestOfTheManual) {
  const std::string manual = *ReadFile("docs/quests.md");
  const size_t start = manual.find("title = ");
  const Workshop town("agora");
  std::filesystem::remove_all(town.folder().path() / "quests");
  town.folder().Write("quests/jug.toml",
                      manual.substr(start, manual.find("```", start) - start));
  const Process::Result result =
      town.Run("simulate", {"--visitors=3", "--json"});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out,
              testing::HasSubstr(R"("quest":"jug","visitors":3,"finished":3)"));
}

TEST(StandInsTest, SayWhereTheyStuck) {
  const Workshop mill("mill");
  mill.Change("market.toml", "miller = [\"flour\"]", "");
  const Process::Result result = mill.Run("simulate", {"--visitors=2"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, testing::HasSubstr("0 of 2"));
  EXPECT_THAT(result.err, testing::HasSubstr(
                              "2 stand-in(s) did not finish `brot`: stuck at "
                              "the step `mehl`: no one sells `flour`"));
}

TEST(StandInsTest, NeedAQuest) {
  EXPECT_THAT(Workshop("starter").Run("simulate", {"--visitors=1"}).err,
              testing::HasSubstr("no file in quests/"));
}

}  // namespace
}  // namespace agora::bridge
