// The shipped scenarios, run in the embedded region.

#include <algorithm>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/time/time.h"
#include "agents/scenario/scenario.h"
#include "agents/space/messages.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/world_plan.h"
#include "bridge/authoring/fast_forward.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/scenarios/trial.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::scenarios {
namespace {

using bridge::EmbeddedRun;
using bridge::TownPlan;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Gt;
using ::testing::IsEmpty;
using ::testing::Lt;
using ::testing::SizeIs;

std::vector<v1::Event> RunFor(EmbeddedRun& town, absl::Duration length) {
  town.RunUntil(town.now() + length);
  return town.simulation().TakeEvents();
}

// The actions that `agent` does for the first `goal` that it begins.
std::vector<std::string> ActionsFor(const std::vector<v1::Event>& events,
                                    absl::string_view agent,
                                    absl::string_view goal) {
  std::vector<std::string> actions;
  bool begun = false;
  for (const v1::Event& event : events) {
    if (event.agent() != agent) continue;
    if (event.name() == goal && event.kind() == "goal_done") break;
    begun |= event.name() == goal;
    if (begun && event.kind() == "action_done") actions.push_back(event.name());
  }
  return actions;
}

double MetresToASpot(const TownPlan& plan, const v1::Agent& agent) {
  const Vec3 here = agents::FromMessage(agent.position());
  double least = 100;
  for (const agents::PlannedThing& object : plan.world->objects) {
    for (const agents::PlannedSpot& spot : object.spots) {
      least = std::min(least, GroundDistance(here, spot.position));
    }
  }
  return least;
}

void ExpectKept(const std::string& scenario, int population, const Terms& terms,
                const Trial& trial) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf(scenario, population));
  ASSERT_OK_AND_ASSIGN(const Report report, RunTrial(plan, terms, trial));
  EXPECT_TRUE(report.broken.empty()) << report.ToString();
}

using PromiseTest = ::testing::TestWithParam<uint64_t>;

TEST_P(PromiseTest, TheAgoraKeepsThem) {
  ExpectKept("agora", 0, AgoraTerms(), {.days = 6, .seed = GetParam()});
}

TEST_P(PromiseTest, TheAgoraGoesOnWithoutItsFountain) {
  ExpectKept("agora", 0, DryAgoraTerms(),
             {.days = 4, .seed = GetParam(), .loses = "fountain"});
}

TEST_P(PromiseTest, TheMillKeepsThem) {
  ExpectKept("mill", 0, MillTerms(), {.days = 8, .seed = GetParam()});
}

TEST_P(PromiseTest, TheHarbourKeepsThem) {
  ExpectKept("harbour", 0, HarbourTerms(), {.days = 6, .seed = GetParam()});
}

INSTANTIATE_TEST_SUITE_P(Seeds, PromiseTest, ::testing::Values(1, 2));

TEST(AgoraTest, KeepsItsPromisesInThreeDistricts) {
  ExpectKept("agora", 42, AgoraTerms(), {.days = 3});
}

TEST(AgoraTest, EventsDependOnTheSeedAndNotOnTheThreads) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf("agora"));
  const auto events = [&](uint64_t seed, int threads) {
    std::ostringstream out;
    EXPECT_TRUE(FastForward(plan, {.length = plan.scenario->day_length,
                                   .seed = seed,
                                   .towns = 2,
                                   .threads = threads,
                                   .events = &out})
                    .ok());
    return std::move(out).str();
  };
  const std::string first = events(1, 1);
  EXPECT_TRUE(first == events(1, 2));
  EXPECT_FALSE(first == events(2, 1));
}

TEST(AgoraTest, ThePotterWorksInThePapersOrder) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf("agora"));
  EmbeddedRun town(plan, /*seed=*/1);
  ASSERT_OK(
      agents::Calls(town.simulation()).AssignGoal("Nikias", "CreatePottery()"));
  EXPECT_THAT(
      ActionsFor(RunFor(town, absl::Minutes(12)), "Nikias", "CreatePottery()"),
      ElementsAre(
          // Acquire clay.
          "GoTo(clay_pit,work)", "Gather(clay,clay_pit)",
          "GoTo(potters_wheel,work)", "Drop(clay,potters_wheel)",
          // Acquire water.
          "PickUp(jug,potters_wheel)", "GoTo(fountain,basin)",
          "HoldNearWater(jug,fountain)", "GoTo(potters_wheel,work)",
          "Drop(jug,potters_wheel)",
          // Make pottery. The potter's table is his stall.
          "PickUp(jug,potters_wheel)", "PourOnClay(jug,potters_wheel)",
          "TurnWheel(potters_wheel)", "PickUp(pot,potters_wheel)",
          "GoTo(pottery_stall,keeper)", "PutOn(pot,pottery_stall)"));
}

TEST(AgoraTest, ThePotterReplacesAJugThatIsGone) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf("agora"));
  EmbeddedRun town(plan, /*seed=*/1);
  ASSERT_OK_AND_ASSIGN(const std::string jug, town.body().FindObject("jug"));
  ASSERT_OK(town.body().RemoveObject(jug));
  ASSERT_OK(
      agents::Calls(town.simulation()).AssignGoal("Nikias", "CreatePottery()"));
  EXPECT_THAT(
      ActionsFor(RunFor(town, absl::Minutes(12)), "Nikias", "CreatePottery()"),
      Contains("PutOn(pot,pottery_stall)"));
}

TEST(AgoraTest, NoOneComesBeforeTheGodsUnwashed) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf("agora"));
  EmbeddedRun town(plan, /*seed=*/1);
  std::set<std::string> washed;
  int rites = 0;
  for (const v1::Event& event : RunFor(town, plan.scenario->day_length)) {
    if (event.kind() == "goal_started") washed.erase(event.agent());
    if (event.kind() != "action_done") continue;
    if (event.name() == "WashAt(fountain)") washed.insert(event.agent());
    if (absl::StartsWith(event.name(), "PrayAt(") ||
        absl::StartsWith(event.name(), "Request(")) {
      ++rites;
      EXPECT_THAT(washed, Contains(event.agent())) << event.time();
    }
  }
  EXPECT_GT(rites, 5);
}

TEST(AgoraTest, StrollersKeepOffTheSpots) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf("agora"));
  EmbeddedRun town(plan, /*seed=*/1);
  double least_metres = 100;
  for (int number = 1; number <= kLapsPerDay / 2; ++number) {
    const Lap lap = RunLap(town, *plan.scenario, number);
    for (const v1::Agent& agent : lap.agents) {
      if (absl::StartsWith(agent.step(), "StrollIn(") &&
          agent.activity() == "standing") {
        least_metres = std::min(least_metres, MetresToASpot(plan, agent));
      }
    }
  }
  EXPECT_THAT(least_metres, AllOf(Gt(0.5), Lt(2)));
}

TEST(AgoraTest, WithoutTheFountainEveryoneDrinksWineOrSaysWhyNot) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, PlanOf("agora"));
  EmbeddedRun town(plan, /*seed=*/1);
  RunFor(town, absl::Minutes(30));
  ASSERT_OK_AND_ASSIGN(const std::string fountain,
                       town.body().FindObject("fountain"));
  ASSERT_OK(town.body().RemoveObject(fountain));

  std::set<std::string> buyers;
  std::set<std::string> answered;
  for (const v1::Event& event : RunFor(town, plan.scenario->day_length)) {
    const bool done = event.kind() == "action_done";
    if (done && event.name() == "Buy(Phaidra,wine)") {
      buyers.insert(event.agent());
    }
    if ((done && event.name() == "Consume(wine)") ||
        absl::StrContains(event.text(), "no water from the fountain")) {
      answered.insert(event.agent());
    }
  }
  EXPECT_GT(buyers.size(), plan.scenario->cast.size() / 2);
  EXPECT_THAT(answered, SizeIs(plan.scenario->cast.size()));
}

// Dion is told to offer a pot, which he has yet to buy. The priest leaves for
// good at Dion's first action that starts with the parameter.
using AbsentPriestTest = ::testing::TestWithParam<const char*>;

INSTANTIATE_TEST_SUITE_P(, AbsentPriestTest,
                         ::testing::Values("", "Buy(", "Request("));

TEST_P(AbsentPriestTest, TheOfferingIsBoughtAndReachesTheAltar) {
  EmbeddedRun town(PlanOf("agora").value(), /*seed=*/1);
  const auto holds = [&](const char* condition) {
    return town.simulation()
               .inspector()
               .Query("Dion", condition)
               .value()
               .value == "True";
  };
  while (town.now() < absl::Hours(8) &&
         !holds("Doing(Nikias, MindStall), Count(pottery_stall, pot) > 0, "
                "Doing(Theodoros, TendAltar), Count(Dion, pot) = 0")) {
    RunFor(town, absl::Seconds(5));
  }
  const char* const goal = "VisitTemple(offering,pot)";
  ASSERT_OK(agents::Calls(town.simulation()).AssignGoal("Dion", goal));

  v1::RemoveAgentRequest removal;
  removal.set_name("Theodoros");
  std::vector<v1::Event> events;
  bool has_left = false;
  bool is_done = false;
  for (int second = 0; second < 1200 && !is_done; ++second) {
    for (const v1::Event& event : RunFor(town, absl::Seconds(1))) {
      if (event.agent() != "Dion") continue;
      events.push_back(event);
      is_done |= event.kind() == "goal_done" && event.name() == goal;
      if (event.kind() == "action_started" &&
          event.name().starts_with(GetParam()) &&
          !std::exchange(has_left, true)) {
        ASSERT_OK(agents::Calls(town.simulation()).Make(removal).status);
      }
    }
  }
  EXPECT_THAT(ActionsFor(events, "Dion", goal),
              ::testing::IsSupersetOf(
                  {"Buy(Nikias,pot)", "OfferAlone(offering,pot,altar)"}));
  EXPECT_TRUE(holds("Count(altar, pot) > 0, Count(Dion, pot) = 0"));
}

// A builder's region that has nothing yet but a fountain.
TownPlan BareRegion() {
  const ScratchFolder folder;
  folder.Write("world.toml", R"toml(
    ground.size = [60, 60]
    [objects.fountain]
    kind = "fountain"
    at = [138, 128]
    size = [2, 2, 1]
    stand_at.basin = [[2, 0], [-2, 0], [0, 2], [0, -2]]
  )toml");
  TownPlan plan = PlanOf("agora").value();
  plan.world = std::make_shared<const agents::WorldPlan>(
      agents::LoadWorldPlan(folder.path() / "world.toml").value());
  plan.mesh = agents::NavMesh::Build(agents::GeometryOf(*plan.world)).value();
  return plan;
}

TEST(AgoraTest, InABareRegionMyrtoSoonDrinksAndNoOneSpeaks) {
  const TownPlan plan = BareRegion();
  for (const double hour : {0, 3, 6, 9, 12, 15, 18, 21}) {
    SCOPED_TRACE(hour);
    EmbeddedRun town(plan, /*seed=*/1);
    v1::Observation sun;
    sun.mutable_sun()->set_hour(hour);
    town.simulation().Apply(sun);

    std::vector<v1::Event> events = RunFor(town, absl::Seconds(90));
    EXPECT_THAT(ActionsFor(events, "Myrto", "Quench()"),
                ElementsAre("GoTo(fountain,basin)", "Drink(fountain)"));
    for (v1::Event& event : RunFor(town, absl::Minutes(5))) {
      events.push_back(std::move(event));
    }
    std::erase_if(
        events, [](const v1::Event& event) { return event.kind() != "said"; });
    EXPECT_THAT(events, IsEmpty());
  }
}

}  // namespace
}  // namespace agora::scenarios
