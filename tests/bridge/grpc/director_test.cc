// Full tables, a region's time, a class visit, and reloading.

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "tests/bridge/grpc/stage.h"

namespace agora::bridge {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Lt;
using ::testing::SizeIs;
using ::testing::StartsWith;

class DirectorTest : public Stage {
 protected:
  void Finish(const v1::Command& command) {
    Report({absl::StrCat(
        "result { outcome: OUTCOME_DONE command_id: ", command.id(), " }")});
  }
};

// --- No room ---

TEST_F(DirectorTest, FullMemoryRefusesOnlyANewTripleAndOnlyIfAsked) {
  Embed();
  const auto remember = [&](int number, absl::string_view more) {
    return Try(
        &Director::Remember,
        absl::StrCat("agent: 'Bob' subject: 'x' predicate: 'is' object: '",
                     number, "' ", more));
  };
  for (int number = 0; number < 1000; ++number) {
    ASSERT_EQ(remember(number, "refuse_if_full: true"), "OK");
  }
  const std::string first = Agent("Bob").memory(0);

  EXPECT_EQ(remember(1000, "refuse_if_full: true"),
            "RESOURCE_EXHAUSTED: agent: Bob already remembers 1000 triples");
  EXPECT_EQ(remember(999, "refuse_if_full: true"), "OK");
  EXPECT_EQ(Agent("Bob").memory(0), first);

  EXPECT_EQ(remember(1000, ""), "OK");
  EXPECT_NE(Agent("Bob").memory(0), first);
}

TEST_F(DirectorTest, FullRegionRefusesOnlyANewDialogAndOnlyIfAsked) {
  Embed();
  Talk("Zoe", "I like figs");
  for (int guest = 1; guest < 2048; ++guest) {
    Talk(absl::StrCat("Guest", guest), "I like olives");
  }
  const std::string line = "agent: 'Bob' text: 'I like bread' visitor: ";

  EXPECT_EQ(
      Try(&Director::Talk, line + "'Max' refuse_if_full: true"),
      "RESOURCE_EXHAUSTED: visitor: the region already keeps 2048 dialogs");
  EXPECT_EQ(Try(&Director::Talk, line + "'Guest7' refuse_if_full: true"), "OK");
  EXPECT_EQ(Talk("Zoe", "What do I like?"), "You like figs.");

  EXPECT_EQ(Try(&Director::Talk, line + "'Max'"), "OK");
  EXPECT_EQ(Talk("Guest1", "What do I like?"), "You like .");
}

// --- Pausing ---

TEST_F(DirectorTest, PausedEmbeddedRegionMovesOnlyByItsSteps) {
  Embed();
  Run(2);
  Call(&Director::Pause);
  const v1::Agent before = Agent("Ann");
  Run(100);
  EXPECT_EQ(Agent("Ann").DebugString(), before.DebugString());

  Call(&Director::Step, "seconds: 4");
  Call(&Director::Step);
  EXPECT_DOUBLE_EQ(Region().time(), 8);
  EXPECT_GT(Agent("Ann").position().x(), before.position().x() + 4);
  EXPECT_TRUE(Region().paused());

  Call(&Director::SetSpeed, "speed: 10");
  Call(&Director::Resume);
  Run(3);
  EXPECT_NEAR(Region().time(), 38, 0.01);
  EXPECT_EQ(Region().speed(), 10);
}

TEST_F(DirectorTest, PausedRealRegionStopsItsWalkersAndThenGoesOn) {
  Dial();
  SpawnAll();
  const std::vector<v1::Command> walks = TakeCommands(v1::Command::kWalk);
  ASSERT_THAT(walks, SizeIs(1));
  Call(&Director::Pause);
  const std::vector<v1::Command> cancels = TakeCommands(v1::Command::kCancel);
  ASSERT_THAT(cancels, SizeIs(1));
  EXPECT_EQ(cancels[0].cancel().command_id(), walks[0].id());

  Report(
      {"entity { id: 'z' type: ENTITY_TYPE_VISITOR position { x: 20 y: 20 z: "
       "21 } }",
       "chat { speaker_id: 'z' text: 'Bob, hello' }", "sun { hour: 20 }"});
  Run(100);
  EXPECT_THAT(TakeCommands(v1::Command::kSay), IsEmpty());
  EXPECT_EQ(Region().hour(), 8);
  EXPECT_TRUE(Region().linked());
  EXPECT_EQ(Agent("Ann").goal(), "Quench()");

  Call(&Director::Resume);
  Run(2);
  EXPECT_THAT(TakeCommands(v1::Command::kWalk), SizeIs(1));
  EXPECT_THAT(TakeCommands(v1::Command::kSay), IsEmpty());
  EXPECT_EQ(Region().time(), 2);
}

TEST_F(DirectorTest, OnlyTheEmbeddedRegionStepsOrSpeedsUpAndWithinReason) {
  Dial();
  EXPECT_THAT(Try(&Director::Step), StartsWith("FAILED_PRECONDITION: region"));
  Embed();
  for (const std::string number : {"nan", "-1", "1e6"}) {
    EXPECT_THAT(Try(&Director::Step, "region: 'embedded' seconds: " + number),
                StartsWith("INVALID_ARGUMENT: seconds"));
    EXPECT_THAT(Try(&Director::SetSpeed, "region: 'embedded' speed: " + number),
                StartsWith("INVALID_ARGUMENT: speed"));
  }
}

TEST_F(DirectorTest, RegionThatIsAwayForDaysFindsItsCastAsItLeftThem) {
  Dial();
  SpawnAll();
  Call(&Director::SpawnAgent, "name: 'Dora'");
  Talk("Zoe", "I like figs");
  Run(20);
  wire().link->End(absl::OkStatus());
  const std::string before = Call(&Inspector::ListAgents).DebugString();
  const double water = Agent("Bob").needs(0).amount();
  const double hour = Region().hour();

  scheduler_.RunFor(absl::Hours(24 * 9));
  EXPECT_EQ(Call(&Inspector::ListAgents).DebugString(), before);
  Dial();
  EXPECT_THAT(TakeCommands(v1::Command::kSpawn), SizeIs(Ge(3)));
  EXPECT_EQ(Agent("Bob").needs(0).amount(), water);
  EXPECT_EQ(Region().hour(), hour);
  EXPECT_EQ(Talk("Zoe", "What do I like?"), "You like figs.");
}

// --- The clock ---

TEST_F(DirectorTest, HourThatIsSetHoldsAgainstTheSunUntilItIsReleased) {
  Dial();
  SpawnAll();
  const double water = Agent("Bob").needs(0).amount();
  Call(&Director::SetClock, "hour: 15");
  Report({"sun { hour: 3 }"});
  EXPECT_NEAR(Region().hour(), 15, 1e-3);
  EXPECT_EQ(Agent("Bob").needs(0).amount(), water);

  Call(&Director::SetClock, "release: true");
  Report({"sun { hour: 3 }"});
  EXPECT_NEAR(Region().hour(), 3, 1e-3);
}

TEST_F(DirectorTest, ClockStaysWithinOpeningHoursEvenAfterARestart) {
  Embed();
  Call(&Director::SetClock, "opening_hours { from_hour: 10 to_hour: 11 }");
  Open();
  Embed();
  for (int i = 0; i < 14; ++i) {
    Run(100);
    EXPECT_THAT(Region().hour(), AllOf(Ge(10), Lt(11)));
  }
  EXPECT_EQ(Region().day(), 3);
}

TEST_F(DirectorTest, OpeningHoursMayRunOverMidnight) {
  Embed();
  Call(&Director::SetClock,
       "hour: 23.5 opening_hours { from_hour: 23 to_hour: 0.5 }");
  Run(450);
  EXPECT_NEAR(Region().hour(), 0.25, 0.01);
  Run(300);
  EXPECT_NEAR(Region().hour(), 23.25, 0.01);
}

TEST_F(DirectorTest, BadClockSettingsChangeNothing) {
  Embed();
  for (const char* request :
       {"", "hour: nan", "hour: 25", "opening_hours {}",
        "opening_hours { from_hour: -1 to_hour: 4 }",
        "hour: 20 opening_hours { from_hour: 9 to_hour: 17 }"}) {
    EXPECT_THAT(Try(&Director::SetClock, request),
                StartsWith("INVALID_ARGUMENT"));
  }
  EXPECT_TRUE(Region().follows_sun());
  EXPECT_FALSE(Region().has_opening_hours());
}

// --- A fresh visit ---

TEST_F(DirectorTest, ForgettingSaysWhetherAnyoneHadTheName) {
  Embed();
  Talk("Bo Resident", "I like figs");
  EXPECT_FALSE(Call(&Director::ForgetVisitor, "visitor: 'Boo'").was_known());
  EXPECT_EQ(Talk("Bo Resident", "What do I like?"), "You like figs.");
  EXPECT_TRUE(Call(&Director::ForgetVisitor, "visitor: 'Bo'").was_known());
  EXPECT_EQ(Talk("Bo Resident", "What do I like?"), "You like .");
}

TEST_F(DirectorTest, ACancelledGoalStopsAndTheNextOneStarts) {
  Embed();
  for (const char* goal : {"Serve()", "Sing()", "Hoard()"}) {
    Call(&Director::AssignGoal, absl::StrCat("agent: 'Cy' goal: '", goal, "'"));
  }
  Run(2);
  ASSERT_EQ(Agent("Cy").goal(), "Serve()");
  Call(&Director::CancelGoal, "agent: 'Cy' goal: 'sing( )'");
  EXPECT_EQ(Agent("Cy").goal(), "Serve()");
  Call(&Director::CancelGoal, "agent: 'Cy' goal: 'Serve()'");
  Run(1);
  EXPECT_EQ(Agent("Cy").goal(), "Hoard()");
  EXPECT_EQ(Try(&Director::CancelGoal, "agent: 'Cy' goal: 'Serve()'"),
            "NOT_FOUND: goal: Cy has no assigned goal Serve()");
}

TEST_F(DirectorTest, AGoalMayBringANewWordButNoSlip) {
  Embed();
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(
        Try(&Director::AssignGoal, "agent: 'Cy' goal: 'Reach(old_wel)'"),
        HasSubstr("did you mean `old_well`?"));
  }
  Call(&Director::AssignGoal, "agent: 'Cy' goal: 'Reach(timbuktu)'");
}

TEST_F(DirectorTest, FreshVisitPutsGoodsBackAndForgetsVisitors) {
  Embed();
  Call(&Director::AssignGoal, "agent: 'Cy' goal: 'Hoard()'");
  Call(&Director::Remember,
       "agent: 'Cy' subject: 'class' predicate: 'studies' object: 'trade'");
  Talk("Zoe", "I like figs");
  Talk("Zoe", "Who rules here?");
  Run(60);
  ASSERT_THAT(Agent("Cy").holdings(), ElementsAre("jug", "nail-1"));
  ASSERT_EQ(Agent("Cy").money(), 5);

  EXPECT_TRUE(Call(&Director::StartFreshVisit).goods_put_back());
  Run(1);
  EXPECT_THAT(Agent("Cy").holdings(), IsEmpty());
  EXPECT_EQ(Agent("Cy").money(), 7);
  EXPECT_EQ(Entity("jug")->position().x(), 28);
  EXPECT_FALSE(Entity("nail-1"));
  EXPECT_THAT(Call(&Inspector::ListUnansweredQuestions).questions(), IsEmpty());
  EXPECT_EQ(Talk("Zoe", "What do I like?"), "You like .");
  EXPECT_THAT(Agent("Cy").memory(), ElementsAre("studies(class,trade)"));
}

TEST_F(DirectorTest, FreshVisitSaysWhenTheBodyCannotPutGoodsBack) {
  Dial();
  Talk("Zoe", "I like figs");
  EXPECT_FALSE(Call(&Director::StartFreshVisit).goods_put_back());
  EXPECT_EQ(Talk("Zoe", "What do I like?"), "You like .");
}

// --- Reloading ---

TEST_F(DirectorTest, ReloadChangesBehaviourAndKeepsState) {
  Embed();
  Call(&Director::SpawnAgent, "name: 'Dora' role: 'smith'");
  Call(&Director::AssignGoal, "agent: 'Cy' goal: 'Hoard()'");
  Talk("Zoe", "I like figs");
  Run(60);
  const v1::Agent before = Agent("Cy");
  folder_.Edit("bots/plain/plain.aiml", "You like", "You love");
  folder_.Edit("smithy.pdl", "FindIron(), Sing()", "Sing()");
  folder_.Edit("scenario.toml", "[cast]",
               "[cast]\nEve = { role = 'smith', sex = 'female' }");
  Call(&Director::Reload);

  const v1::Agent after = Agent("Cy");
  EXPECT_EQ(after.money(), 5);
  EXPECT_THAT(after.holdings(), ElementsAre("jug", "nail-1"));
  EXPECT_NEAR(after.needs(0).amount(), before.needs(0).amount(), 1e-9);
  EXPECT_NEAR(after.position().x(), before.position().x(), 0.01);
  EXPECT_EQ(after.needs(0).history_size(), before.needs(0).history_size());
  EXPECT_THAT(AgentNames(), ElementsAre("Eve", "Ann", "Bob", "Cy", "Dora"));
  EXPECT_EQ(Talk("Zoe", "What do I like?"), "You love figs.");
  Run(600);
  EXPECT_THAT(Call(&Inspector::Explain, "agent: 'Dora'").text(),
              HasSubstr("Forge() by with_iron (smithy.pdl:15) is chosen"));
  EXPECT_EQ(Region().revision(), 1);
}

TEST_F(DirectorTest, ReloadRebuildsTheEmbeddedWorld) {
  Embed();
  folder_.Edit("world.toml", "[40, 20]", "[48, 24]");
  folder_.Edit("world.toml", "size = [48, 24]", "size = [40, 20]");
  folder_.Edit("world.toml", "[28, 15]", "[29, 15]");
  Call(&Director::Reload);
  EXPECT_EQ(Entity("jug")->position().x(), 29);
  Run(60);
  EXPECT_NEAR(Agent("Ann").position().x(), 46.5, 0.3);
  EXPECT_GT(Agent("Ann").needs(0).amount(), 0.9);

  folder_.Edit("world.toml", "jug = ", "# ");
  folder_.Edit("smithy.pdl", "jug", "bell");
  Call(&Director::Reload);
  EXPECT_FALSE(Entity("jug"));
}

TEST_F(DirectorTest, ReloadKeepsAPauseAndTakesFilesAsNotepadSavesThem) {
  Embed();
  Call(&Director::Pause);
  for (const std::string file : {"scenario.toml", "world.toml", "smithy.pdl"}) {
    folder_.Edit(file, "\n", "\r\n");
    folder_.Write(file, "\uFEFF" + ReadFile(folder_.path() / file).value());
  }
  Call(&Director::Reload);
  Run(10);
  EXPECT_EQ(Region().time(), 1);
  Call(&Director::Step);
  EXPECT_EQ(Agent("Ann").step(), "Walk(old_well)");
}

TEST_F(DirectorTest, BrokenEditIsReportedAndTheOldVersionRunsOn) {
  Embed();
  folder_.Edit("smithy.pdl", "do Sing()", "do Sign()");
  EXPECT_THAT(Try(&Director::Reload), AllOf(StartsWith("FAILED_PRECONDITION"),
                                            HasSubstr("smithy.pdl:4:")));
  EXPECT_THAT(Region().scenario_error(), HasSubstr("smithy.pdl:4:"));
  EXPECT_EQ(Agent("Ann").step(), "Walk(old_well)");

  folder_.Edit("smithy.pdl", "do Sign()", "do Sing()");
  Call(&Director::Reload);
  EXPECT_EQ(Region().scenario_error(), "");

  std::filesystem::remove(folder_.path() / "world.toml");
  EXPECT_THAT(Try(&Director::Reload), HasSubstr("no world.toml"));
  EXPECT_EQ(Region().revision(), 1);
}

TEST_F(DirectorTest, BotWithAnUnclosedTagDoesNotReplaceTheOneThatWorks) {
  Embed();
  folder_.Edit("bots/plain/plain.aiml", "Good day.</template>", "Hi.");
  EXPECT_THAT(Try(&Director::Reload), HasSubstr("malformed XML"));
  EXPECT_THAT(Region().scenario_error(), HasSubstr("plain.aiml:2:"));
  EXPECT_EQ(Talk("Zoe", "Hello"), "Good day.");
}

TEST_F(DirectorTest, ReloadWarnsOfWhatWouldOnlyMakeAGoalFail) {
  Embed();
  folder_.Write("more.pdl", "plan Ring() { touch belll }");
  EXPECT_THAT(Call(&Director::Reload).warnings(),
              Contains(HasSubstr("did you mean `bell`?")));
  EXPECT_EQ(Region().revision(), 1);
}

TEST_F(DirectorTest, RealRegionKeepsItsLinkAndItsNpcsThroughAReload) {
  Dial();
  SpawnAll();
  const v1::Command walk = TakeCommands(v1::Command::kWalk).at(0);
  folder_.Edit("scenario.toml", "Cy = ", "# ");
  Call(&Director::Reload);

  EXPECT_EQ(TakeCommands(v1::Command::kCancel).at(0).cancel().command_id(),
            walk.id());
  EXPECT_GT(TakeCommands(v1::Command::kWalk).at(0).id(), walk.id());
  EXPECT_THAT(TakeCommands(v1::Command::kSpawn), IsEmpty());
  const std::vector<v1::Command> gone = TakeCommands(v1::Command::kDespawn);
  ASSERT_THAT(gone, SizeIs(1));
  EXPECT_EQ(gone[0].character(), "Cy");
}

TEST_F(DirectorTest, ReloadWaitsForATradeToEnd) {
  const auto jug_of = [](const std::string& holder) {
    return "entity { id: 'j' type: ENTITY_TYPE_OBJECT name: 'jug' portable: "
           "true holder_id: 'npc of " +
           holder + "' }";
  };
  Dial();
  SpawnAll();
  Report({jug_of("Cy"), "moved { id: 'npc of Cy' position { x: 20 y: 20 } }",
          "moved { id: 'npc of Bob' position { x: 21 y: 20 } }"});
  Call(&Director::AssignGoal, "agent: 'Cy' goal: 'Sell()'");
  Run(1);
  const v1::Command give = TakeCommands(v1::Command::kGive).at(0);
  Call(&Director::Reload);
  Run(2);
  EXPECT_EQ(Region().revision(), 0);

  Report({jug_of("Bob")});
  Finish(give);
  regions().Find("").value()->Direct([](agents::Simulation& minds) {
    minds.Apply(agents::input::Saved{minds.inspector().unsaved_revision()});
  });
  EXPECT_EQ(Region().revision(), 1);
  EXPECT_EQ(Agent("Cy").money(), 9);
  EXPECT_THAT(Agent("Bob").holdings(), Contains("jug"));
}

}  // namespace
}  // namespace agora::bridge
