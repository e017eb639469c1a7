// Inputs that ask for too much, or are not what their names say.

#include <csignal>
#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

using ::testing::HasSubstr;

// `count` copies of `text`, each with its number for `$0` and the next for
// `$1`.
std::string Numbered(int count, absl::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i)
    absl::SubstituteAndAppend(&all, text, i, i + 1);
  return all;
}

TEST(LimitsTest, RefusesAFileThatAsksForTooMuch) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {"scenario.toml",
       Numbered(1000, "[cast.p$0]\nrole='villager'\nsex='male'\n"),
       "expected a cast of at most 1000, found 1001"},
      {"world.toml",
       Numbered(50'000, "[locations.l$0]\nat=[128,128]\nsize=[1,1]\n"),
       "over 50000 objects, locations and agents"},
      {"world.toml",
       Numbered(700,
                "[scenery.s$0]\nat=[128,128]\nsize=[1,1,1]\nparts=[{shape='"
                "steps',size=[9,1,250],count=100,every=[0,1]}]\n"),
       "with `s3` it has over 4000000 triangles"},
      {"world.toml",
       Numbered(200, "[scenery.s$0]\nat=[128,128]\nsize=[256,256,1]\n"),
       "cover over 10 square kilometres"},
      {"world.toml",
       "[kinds.bench]\nstand_at.seat=[" + Numbered(1025, "[1,1],") + "]",
       "at most 1024 spots"},
      {"world.toml",
       Numbered(1001, "[[ground.hills]]\nat=[1,1]\nradius=9\nheight=1\n"),
       "at most 1000 hills"},
      {"talk.toml", "[" + Numbered(100'000, "a.") + "a]",
       "talk.toml:1:1: expected a key of at most 32 dotted parts"},
      {"more.pdl",
       "facts {" + Numbered(200, "N(n$0) ") +
           "Odd() = (N([a]), N([b]), N([c]), N([d]), [d] = none) }",
       "tried over 200000 facts"},
      {"more.pdl", std::string(9 << 20, ' '), "at most 8 MiB"},
      {"scenario.toml", Numbered(5000, "key$0 = 1\n"),
       "and more: mend these first"},
  };
  for (const auto& [file, text, message] : cases) {
    const Workshop town("starter");
    town.Append(file, text);
    const Process::Result result = town.Run("check");
    EXPECT_EQ(result.exit_code, 1) << message;
    EXPECT_THAT(result.err.substr(0, 1 << 20), HasSubstr(message));
  }
}

TEST(LimitsTest, AConditionWithTooManySolutionsIsNamedAndEndsItsGoal) {
  for (const std::string& condition :
       {std::string("N([a]), N([b]), N([c]), N([d]) any [d]"),
        "N([a]), N([b]), N([c])" + Numbered(40, ", ([v$0] = 1 or [v$0] = 2)") +
            " any [a]"}) {
    const Workshop town("starter");
    town.Change("scenario.toml", "Stroll()", "Ponder()");
    town.Append("more.pdl",
                absl::StrCat("task Ponder() { method wide { when ", condition,
                             " } }\nfacts {", Numbered(200, "N(n$0) "), "}"));
    EXPECT_THAT(
        town.Run("check").err,
        HasSubstr("more.pdl:1:24: this condition can try over 200000 facts"));
    EXPECT_THAT(town.Run("plan", {"--agent", "Ada", "--task", "Ponder()"}).err,
                HasSubstr("conditions tried over 200000 facts"));
  }
}

TEST(LimitsTest, RefusesACrowdBeforeLayingItOut) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {"100000", "1", "paths can be found on at most 1024 m a side"},
      {"1", "100000", "--regions"},
      {"100", "10000", "at most 200000 agents"},
  };
  for (const auto& [population, regions, message] : cases) {
    EXPECT_THAT(Workshop("starter")
                    .Run("simulate", {"--days=1", "--population", population,
                                      "--regions", regions})
                    .err,
                HasSubstr(message));
  }
}

TEST(LimitsTest, ChecksAChainOfManyTasks) {
  const Workshop town("starter");
  town.Change("scenario.toml", "Stroll()", "T0(green)");
  town.Append("more.pdl",
              Numbered(15'000, "task T$0([x]) { method m { do T$1([x]) } }\n") +
                  "action T15000([x]) { plan { walkTo [x] } }");
  EXPECT_THAT(town.Run("check").out, HasSubstr("no errors"));
}

TEST(LimitsTest, AWatchingServiceOutlivesLinksInCircles) {
  const Workshop town("starter");
  const std::filesystem::path folder = town.folder().path();
  std::filesystem::create_directory_symlink(".", folder / "here");
  std::filesystem::create_directory_symlink(".", folder / "there");
  Process service({AGORA_BINARY, "serve", folder, "--embedded", "--watch",
                   "--no-save", "--grpc", kAnyPort});
  ASSERT_NE(AwaitAddress(service), "");
  for (const char* name : {"talk.toml", "concerns.toml", "more.pdl"}) {
    std::filesystem::create_symlink(name, folder / name);
    EXPECT_THAT(service.AwaitLine("runs on as it was"),
                HasSubstr(absl::StrCat(name, ": cannot read it")));
    std::filesystem::remove(folder / name);
    EXPECT_NE(service.AwaitLine("reloaded"), "");
  }
  service.Signal(SIGTERM);
  EXPECT_EQ(service.Wait().exit_code, 0);
}

TEST(StrayFileTest, WhatLooksLikeContentAndIsNotLoadedGetsAWarning) {
  const std::vector<std::tuple<std::string, std::string>> cases = {
      {"talk.toml.txt", "talk.toml.txt: not loaded: rename it to `talk.toml`"},
      {"More.PDL.txt", "rename it to `More.PDL`"},
      {"talk.json", "named `talk.toml`"},
      {"quests/errand.txt", "errand.txt: not loaded: a quest is"},
      {"quests/more/errand.toml", "more: not loaded: a quest is"},
      {"talks.toml", "did you mean `talk.toml`?"},
      {"World.toml", "only one file of this name"},
      {"concerns.rtf", "named `concerns.toml`"},
      {"more.txt", "files that end in .pdl"},
      {"ada.aiml", "put it into bots/NAME/"},
      {"bots/ada.zip", "ada.zip: not loaded: a bot is a folder"},
      {"notes/well.txt", "notes: not loaded: put it into bots/NAME/"},
      {"bot/ada/ada.aiml", "did you mean `bots`?"},
      {"plans/more.pdl", "plans: not loaded: it holds `more.pdl`"},
  };
  for (const auto& [file, message] : cases) {
    const Workshop town("starter");
    town.folder().Write(file, "task Rest() { method m { } }");
    const Process::Result result = town.Run("check");
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_THAT(result.out, HasSubstr("warnings: 1")) << file;
  }
}

TEST(StrayFileTest, LetsPassWhatElsePeopleKeepThere) {
  const Workshop town("starter");
  for (const char* file :
       {"README.txt", "world.png", "world.toml.1.bak", "life.pdl~",
        "events.json", "old/scenario.toml", "photos/well.jpg"}) {
    town.folder().Write(file, "A task for the class");
  }
  EXPECT_EQ(town.Run("check").err, "");
}

TEST(StrayFileTest, NamesWhatMayBeTheMissingScenario) {
  const Workshop town;
  town.folder().Write("scenario.toml.txt", "");
  EXPECT_THAT(town.Run("check").err, HasSubstr("rename it to `scenario.toml`"));
}

}  // namespace
}  // namespace agora::bridge
