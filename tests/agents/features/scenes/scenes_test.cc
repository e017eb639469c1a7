#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "agents/scenario/scenario.h"
#include "agora/v1/inspector.pb.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/agents/village.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// The village starts at 8, so this is due after 100 seconds.
constexpr absl::string_view kParade = R"(
  [scenes.parade]
  at = 9
  place = "meadow"
  roles.leader = "smith"
  roles.bearer = { who = "peasant", carries = "apple" }
  roles.guest = "visitor"
  steps = [
    { who = "leader", say = "Off we go, [bearer]." },
    { walk_to = "table", say = "Here." },
    { who = "leader", to = "guest", say = "Welcome, [guest]." },
    { who = "bearer", put_on = "table", say = "For you." },
    { who = "leader", say = "The end." },
  ]
)";

constexpr absl::string_view kThirst = R"toml(
  activities.sip = { gives = { water = 1 }, seconds = 20 }
  needs.thirst = { goal = "Sip()", reserve = "water", hourly = 0, comfort = [0.5, 0.9], urgent = 0.2 }
)toml";

constexpr absl::string_view kErrands = R"(
  action Dawdle() { plan { wait 1000 } }
)";

class ScenesTest : public Village {
 protected:
  Calls calls() { return Calls(simulation()); }

  void RunUntilSaid(size_t lines) {
    for (int tries = 0; tries < 1000 && AllEvents("said").size() < lines;
         ++tries)
      Run(0.5);
  }

  void ExpectPlayedOnce() {
    Run(400);
    std::vector<std::string> lines;
    for (const v1::Event& event : AllEvents("said"))
      lines.push_back(event.text());
    EXPECT_THAT(lines, ElementsAre(HasSubstr("Off we go, "), "Here.",
                                   "For you.", "The end."));
    EXPECT_THAT(AllEvents("scene_done"), SizeIs(1));
    EXPECT_EQ(Query("Count(table, apple)"), "2");
    ExpectAllFree();
  }

  void ExpectAllFree() {
    for (const v1::Agent& agent : simulation().inspector().ListAgents()) {
      EXPECT_NE(agent.motive(), "scene");
      EXPECT_THAT(agent.holdings(), IsEmpty());
    }
  }

  std::string Bearer() const { return AllEvents("made").back().agent(); }
};

TEST_F(ScenesTest, PlayersGatherBeginOnTimeAndDisperse) {
  Start("", kParade);
  RunUntilSaid(1);

  EXPECT_NEAR(AllEvents("scene_started").at(0).time(), 100, 1);
  EXPECT_EQ(Query("At(Ann, meadow), Playing(parade)"), "True");
  ExpectPlayedOnce();
}

TEST_F(ScenesTest, TheyWalkInOrderAtOnePace) {
  Start("", R"(
    [scenes.file]
    place = "meadow"
    roles = { first = "Cy", second = "Ann", third = "Bob" }
    steps = [{ say = "Go." }, { walk_to = "tree" }]
  )");
  ASSERT_OK(calls().StartScene("file"));
  RunUntilSaid(1);
  Run(16);

  std::vector<double> metres;
  for (const char* agent : {"Cy", "Ann", "Bob"}) {
    for (const auto& pose : body().Poses()) {
      if (pose.display_name == Agent(agent).display_name()) {
        metres.push_back(GroundDistance(pose.position, Position("tree")));
      }
    }
  }
  EXPECT_NEAR(metres[1] - metres[0], 1.8, 1);
  EXPECT_NEAR(metres[2] - metres[1], 1.8, 1);
}

class InterruptedSceneTest : public ScenesTest {};

TEST_F(InterruptedSceneTest, WaitsForAPlayerWhoHasAnUrgentNeed) {
  Start("action Sip() { plan { sip } }", absl::StrCat(kThirst, kParade));
  RunUntilSaid(1);
  SetReserve("Ann", "water", 0.1);
  Run(1);
  EXPECT_EQ(Agent().goal(), "Sip()");

  ExpectPlayedOnce();
}

TEST_F(InterruptedSceneTest, FindsAStandInForOneWhoStaysAway) {
  Start(kErrands, kParade);
  RunUntilSaid(1);
  const std::string first = Bearer();
  Assign(first, "Dawdle()");
  Run(1100);

  EXPECT_NE(Bearer(), first);
  ExpectPlayedOnce();
}

TEST_F(InterruptedSceneTest, FindsAStandInForOneWhoIsRemoved) {
  Start("", kParade);
  RunUntilSaid(1);
  ASSERT_OK(calls().RemoveAgent(Bearer()));

  ExpectPlayedOnce();
}

TEST_F(InterruptedSceneTest, EndsForEveryoneIfNoOneCanStandIn) {
  Start("", kParade);
  RunUntilSaid(1);
  ASSERT_OK(calls().RemoveAgent("Ann"));
  Run(60);

  ASSERT_THAT(AllEvents("scene_cancelled"), SizeIs(1));
  EXPECT_THAT(AllEvents("scene_cancelled")[0].reason(), HasSubstr("`leader`"));
  ExpectAllFree();
}

TEST_F(InterruptedSceneTest, EndsForEveryoneIfItIsRewritten) {
  Start("", kParade);
  RunUntilSaid(1);
  Reload("", absl::StrReplaceAll(
                 kParade, {{R"({ who = "leader", say = "The end." },)", ""}}));
  Run(400);

  EXPECT_THAT(AllEvents("scene_cancelled"), SizeIs(1));
  EXPECT_THAT(AllEvents("scene_started"), SizeIs(1));
  ExpectAllFree();
}

// By the number of lines that have been said.
class ResumedSceneTest : public ScenesTest,
                         public testing::WithParamInterface<size_t> {};
INSTANTIATE_TEST_SUITE_P(, ResumedSceneTest, testing::Range<size_t>(0, 5));

TEST_P(ResumedSceneTest, GoesOnAfterARestart) {
  Start("", kParade);
  Run(70);
  RunUntilSaid(GetParam());
  Restart();
  ExpectPlayedOnce();
}

TEST_P(ResumedSceneTest, GoesOnAfterAReload) {
  Start("", kParade);
  Run(70);
  RunUntilSaid(GetParam());
  Reload("", kParade);
  ExpectPlayedOnce();
}

TEST_F(ScenesTest, IsNotPlayedAgainWhenTheClockIsTurnedBack) {
  Start("", kParade);
  Run(300);
  ASSERT_OK(calls().SetHour(8.5));

  ExpectPlayedOnce();
}

TEST_F(ScenesTest, ADirectorStartsItOnlyOnceAtATime) {
  Start("", kParade);
  Run(60);

  EXPECT_THAT(calls().StartScene("Parade").message(), HasSubstr("already"));
  EXPECT_THAT(calls().StartScene("parad").message(),
              HasSubstr("did you mean `parade`"));
  v1::Region region;
  simulation().inspector().Describe(region);
  EXPECT_EQ(region.scenes(0).state(), v1::Scene::STATE_GATHERING);
  EXPECT_THAT(region.scenes(0).players(), SizeIs(2));
  ExpectPlayedOnce();

  RemoveObject("table");
  Run(1);
  EXPECT_THAT(calls().StartScene("parade").message(), HasSubstr("no `table`"));
}

TEST_F(ScenesTest, AVisitorWhoComesAlongHasPlayedTheirRole) {
  Start("", kParade);
  ASSERT_OK_AND_ASSIGN(const std::string zoe,
                       body().AddVisitor("Zoe", Position("meadow")));
  ASSERT_OK(body().AddVisitor("Lazy Max", Position("meadow")));
  RunUntilSaid(1);
  ASSERT_OK(body().MoveVisitor(zoe, Position("table") + Vec3{0, 4}));
  Run(200);

  EXPECT_THAT(Said(), testing::Contains("Welcome, Zoe."));
  EXPECT_THAT(AllEvents("role_played"), SizeIs(1));
}

TEST_F(ScenesTest, WarnsOfACastThatCannotBeAndReportsAStepThatFails) {
  Start("", R"(
    [scenes.twice]
    place = "green"
    roles = { one = ["Ann", "Bob"], two = "Ann", three = "Bob" }
    steps = [{}]
    [scenes.gift]
    place = "green"
    roles = { one = ["Ann", "Bob"], two = { who = "Ann", carries = "apple" } }
    steps = [{ put_on = "well" }]
  )");
  EXPECT_THAT(simulation().inspector().scenario()->warnings,
              ElementsAre(HasSubstr("can play `three`")));

  ASSERT_OK(calls().StartScene("gift"));
  Run(60);
  EXPECT_THAT(Failure(), HasSubstr("no empty shelf"));
}

TEST_F(ScenesTest, NamesTheMistakesInAScene) {
  const std::pair<std::pair<const char*, const char*>, const char*> cases[] = {
      {{R"(who = "bearer")", R"(who = "beerer")"}, "did you mean `bearer`"},
      {{"[bearer]", "[barer]"}, "did you mean `bearer`"},
      {{R"("smith")", R"("smyth")"}, "did you mean `smith`"},
      {{R"("apple")", R"("aple")"}, "did you mean `apple`"},
      {{R"(, carries = "apple")", ""}, "`carries`"},
      {{"walk_to", "walkto"}, "walk_to"},
      {{R"(who = "bearer")", R"(who = "guest")"}, "visitors do as they please"},
      {{R"(place = "meadow")", ""}, "place"}};
  for (const auto& [edit, message] : cases) {
    EXPECT_THAT(
        Mistakes("", absl::StrReplaceAll(kParade, {{edit.first, edit.second}})),
        HasSubstr(message));
  }
}

}  // namespace

}  // namespace agora::agents
