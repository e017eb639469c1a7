// The simulation's side of the seam, with the test in the place of the body.

#include "agents/simulation.h"

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/load_scenario.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr absl::string_view kAnnAndWell = R"(snapshot {
  entities { id: "npc" type: ENTITY_TYPE_NPC name: "Ann" position { x: 1 } }
  entities { id: "prim" type: ENTITY_TYPE_OBJECT kind: "well" position { x: 9 }
             spots { name: "rim" position { x: 8 } } }
})";

class SimulationTest : public testing::Test {
 protected:
  void Start(absl::string_view script,
             absl::string_view snapshot = kAnnAndWell) {
    const ScratchFolder folder;
    folder.Write("scenario.toml", R"toml(
      title = "Test"
      animations.wave = "Grand Wave"
      activities.sip = { animation = "drink", seconds = 5 }
      needs.thirst = { goal = "Rest()", reserve = "water", hourly = -0.01, comfort = [0.5, 1], urgent = 0.2 }
      roles.peasant = {}
      goods.jug = {}
      cast.Ann = { role = "peasant", sex = "female", display_name = "Ann Lee" }
      )toml" + more_cast_);
    folder.Write("a.pdl", absl::StrCat("action Rest() { plan { wait 100 } }\n"
                                       "action Act() { plan {\n",
                                       script, "\n} }"));
    ASSERT_OK_AND_ASSIGN(auto scenario, LoadScenario(folder.path(), ""));
    simulation_ = std::make_unique<Simulation>(scenario, SimulationOptions());
    ASSERT_OK(Calls(*simulation_).AssignGoal("Ann", "Act()"));
    Link(snapshot);
  }

  void Link(absl::string_view snapshot) {
    simulation_->Apply(input::Link{{v1::CAPABILITY_WALK, v1::CAPABILITY_ANIMATE,
                                    v1::CAPABILITY_SPEAK, v1::CAPABILITY_SIT,
                                    v1::CAPABILITY_HOLD, v1::CAPABILITY_TOUCH,
                                    v1::CAPABILITY_CUSTOM}});
    Observe(snapshot);
  }

  void Observe(absl::string_view text) {
    v1::Observation observation;
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(std::string(text),
                                                              &observation));
    simulation_->Apply(observation);
    Pass(0);
  }

  void Pass(double seconds) {
    simulation_->Apply(
        input::Advance{simulation_->now() + absl::Seconds(seconds)});
  }

  void End(int id, absl::string_view how = "outcome: OUTCOME_DONE") {
    Observe(absl::StrCat("result { command_id: ", id, " ", how, " }"));
  }

  // The commands since the last call, without their common fields.
  std::vector<std::string> Commands() {
    std::vector<std::string> texts;
    for (v1::Command& command : simulation_->TakeCommands()) {
      command.clear_id();
      command.clear_character();
      command.clear_timeout_seconds();
      texts.push_back(command.ShortDebugString());
    }
    return texts;
  }

  std::vector<std::string> Reasons(absl::string_view kind) {
    std::vector<std::string> reasons;
    for (const v1::Event& event : simulation_->TakeEvents()) {
      if (event.kind() == kind) reasons.push_back(event.reason());
    }
    return reasons;
  }

  std::vector<std::string> EntityNames() {
    std::vector<std::string> names;
    for (const v1::Entity& entity : simulation_->inspector().ListEntities()) {
      names.push_back(entity.name());
    }
    return names;
  }

  std::string more_cast_;
  std::unique_ptr<Simulation> simulation_;
};

TEST_F(SimulationTest, AsksForABodyUntilItGetsOne) {
  Start("say \"here\"", "snapshot {}");
  EXPECT_THAT(Commands(), ElementsAre(HasSubstr("display_name: \"Ann Lee\"")));
  End(1, "outcome: OUTCOME_FAILED reason: 'the region is full'");
  EXPECT_THAT(Reasons("spawn_failed"), ElementsAre("the region is full"));
  Pass(2);
  EXPECT_THAT(Commands(), ElementsAre(HasSubstr("spawn")));
  Observe("entity { id: 'npc' type: ENTITY_TYPE_NPC name: 'Ann' }");
  End(2);
  EXPECT_THAT(Commands(), ElementsAre("say { text: \"here\" }"));
}

TEST_F(SimulationTest, AsksAgainWhenItsBodyIsRemoved) {
  Start("wait 100");
  Observe("removed { id: 'npc' }");
  EXPECT_THAT(Reasons("goal_interrupted"), ElementsAre("its NPC is gone"));
  EXPECT_THAT(Commands(), ElementsAre(HasSubstr("spawn")));
}

TEST_F(SimulationTest, PlansAfreshIfANewLinkHasItsBodyElsewhere) {
  Start("say \"here\"; wait 100");
  Commands();
  Link(kAnnAndWell);
  EXPECT_THAT(Reasons("goal_interrupted"), IsEmpty());
  Link(R"(snapshot {
    entities { id: "npc" type: ENTITY_TYPE_NPC name: "Ann" position { x: 31 } }
  })");
  EXPECT_THAT(Reasons("goal_interrupted"), ElementsAre("its NPC was moved"));
  Pass(2);
  EXPECT_THAT(Commands(), ElementsAre("say { text: \"here\" }"));
}

TEST_F(SimulationTest, DismissesTheBodyOfACharacterWhoIsNoLongerInTheCast) {
  Start("wait 1", R"(snapshot {
    entities { id: "a" type: ENTITY_TYPE_NPC name: "Ann" }
    entities { id: "b" type: ENTITY_TYPE_NPC name: "Zed" }
    entities { id: "someone else's" type: ENTITY_TYPE_NPC } })");
  const std::vector<v1::Command> commands = simulation_->TakeCommands();
  ASSERT_EQ(commands.size(), 1);
  EXPECT_TRUE(commands[0].has_despawn());
  EXPECT_EQ(commands[0].character(), "Zed");
}

TEST_F(SimulationTest, SendsWhatTheScriptSays) {
  Start(R"(find nearest [w] where Kind([w], well)
           animate Wave; stopAnimation wave; whisper "psst"; shout "ho"
           sit on [w]; stand; touch [w]; custom Ring [w] "twice, loudly" 2)");
  Pass(1);
  for (int id = 5; id <= 7; ++id) End(id);
  EXPECT_THAT(
      Commands(),
      ElementsAre(
          R"(animate { name: "Grand Wave" })",
          R"(animate { name: "Grand Wave" stop: true })",
          R"(say { text: "psst" volume: VOLUME_WHISPER })",
          R"(say { text: "ho" volume: VOLUME_SHOUT })",
          R"(sit { object_id: "prim" })", "stand { }",
          R"(touch { object_id: "prim" })",
          R"(custom { name: "ring" arguments: "prim" arguments: "twice, loudly" arguments: "2" })"));
}

TEST_F(SimulationTest, HasAnActivitysAnimationRepeated) {
  Start("sip");
  EXPECT_THAT(Commands(),
              ElementsAre(R"(animate { name: "drink" repeat: true })"));
}

TEST_F(SimulationTest, SitsOnTheNearestPerch) {
  Start("sit on bed-1", R"(snapshot {
    entities { id: "npc" type: ENTITY_TYPE_NPC name: "Ann" position { x: 1 } }
    entities { id: "prim" type: ENTITY_TYPE_OBJECT kind: "bed" position { x: 3 }
      spots { name: "side" position { x: 5 } perch { position { x: 4 } } }
      spots { name: "side" position { x: 1 }
              perch { position { x: 2 } heading_radians: 1 lying: true } } }
  })");
  EXPECT_THAT(Commands(),
              ElementsAre(HasSubstr("perch { position { x: 2 } "
                                    "heading_radians: 1 lying: true }")));
}

TEST_F(SimulationTest, AnInterruptionCancelsTheWalk) {
  Start("walkTo well-1 at rim");
  EXPECT_THAT(Commands(), ElementsAre(HasSubstr("walk { path { x: 8 }")));
  ASSERT_OK(Calls(*simulation_).SetReserve("Ann", "water", 0.1));
  Pass(0);
  EXPECT_THAT(Commands(), ElementsAre("cancel { command_id: 1 }"));
  End(1);
  EXPECT_THAT(Commands(), IsEmpty());
}

TEST_F(SimulationTest, AnInterruptionStopsAnimationsAndStandsUp) {
  Start("sit; animate bow; sip");
  End(1);
  Pass(1);
  Commands();
  ASSERT_OK(Calls(*simulation_).SetReserve("Ann", "water", 0.1));
  Pass(0);
  EXPECT_THAT(Commands(), ElementsAre(R"(animate { name: "drink" stop: true })",
                                      R"(animate { name: "bow" stop: true })",
                                      "stand { }"));
}

TEST_F(SimulationTest, OnlyTheFirstResultOfACommandCounts) {
  Start("touch well-1; touch well-1");
  End(1);
  End(1, "outcome: OUTCOME_FAILED");
  End(77);
  EXPECT_EQ(Commands().size(), 2);
  EXPECT_EQ(simulation_->inspector().GetAgent("Ann")->step(), "Act()");
  EXPECT_THAT(Reasons("action_failed"), IsEmpty());
}

TEST_F(SimulationTest, GivesUpOnACommandThatTheBodyForgets) {
  Start("touch well-1");
  Pass(30);
  EXPECT_THAT(Reasons("action_failed"), ElementsAre(HasSubstr("no result")));
  EXPECT_THAT(Commands(), Contains("cancel { command_id: 1 }"));
}

TEST_F(SimulationTest, ACommandThatTheBodyLacksFailsWithoutBeingSent) {
  Start("make [x] as jug");
  Pass(0.5);
  EXPECT_THAT(Reasons("action_failed"),
              ElementsAre(HasSubstr("lacks CAPABILITY_MAKE")));
  EXPECT_THAT(Commands(), IsEmpty());
}

TEST_F(SimulationTest, ALostLinkEndsItsCommandsAndTheNextOneResumesTheGoal) {
  Start("walkTo well-1 at rim");
  simulation_->Apply(input::Unlink{});
  EXPECT_EQ(simulation_->NextWake(), absl::InfiniteDuration());
  Link(kAnnAndWell);
  EXPECT_THAT(Reasons("action_failed"), ElementsAre("a.pdl:3: link_lost"));
  Pass(1);
  EXPECT_THAT(Commands(), ElementsAre(HasSubstr("walk")));
}

TEST_F(SimulationTest, ASaleIsPaidForEvenIfItsResultIsLostWithTheLink) {
  const auto jug_with = [](absl::string_view holder) {
    return absl::StrCat(R"(snapshot {
      entities { id: "a" type: ENTITY_TYPE_NPC name: "Ann" }
      entities { id: "b" type: ENTITY_TYPE_NPC name: "Bob" }
      entities { id: "j" type: ENTITY_TYPE_OBJECT name: "jug" portable: true
                 holder_id: ")",
                        holder, "\" } }");
  };
  more_cast_ = "cast.Bob = { role = 'peasant', sex = 'male', money = 5 }";
  Start("give jug to Bob for 3", jug_with("a"));
  simulation_->Apply(input::Unlink{});
  Link(jug_with("b"));
  EXPECT_EQ(simulation_->inspector().GetAgent("Ann")->money(), 3);
  EXPECT_EQ(simulation_->inspector().GetAgent("Bob")->money(), 2);
}

TEST_F(SimulationTest, TheSunSetsTheHourAndLeavesReservesAlone) {
  Start("wait 1");
  const double amount =
      simulation_->inspector().GetAgent("Ann")->needs(0).amount();
  Observe("sun { hour: 18 }");
  EXPECT_DOUBLE_EQ(simulation_->inspector().ClockDays(), 0.75);
  Observe("sun { hour: 3 }");
  EXPECT_DOUBLE_EQ(simulation_->inspector().ClockDays(), 1.125);
  EXPECT_EQ(simulation_->inspector().GetAgent("Ann")->needs(0).amount(),
            amount);
}

TEST_F(SimulationTest, EveryEntityGetsAWellFormedNameOfItsOwn) {
  Start("wait 1", R"(snapshot {
    entities { id: "1" type: ENTITY_TYPE_OBJECT name: "Ann" kind: "statue" }
    entities { id: "2" type: ENTITY_TYPE_OBJECT name: "spring" kind: "well" }
    entities { id: "3" type: ENTITY_TYPE_OBJECT name: "SPRING" kind: "well" }
    entities { id: "4" type: ENTITY_TYPE_OBJECT name: "a b(" kind: "[x] y" }
    entities { id: "5" type: ENTITY_TYPE_OBJECT name: "True" kind: "visitor" }
  })");
  EXPECT_THAT(EntityNames(), ElementsAre("statue-1", "spring", "well-1",
                                         "object-1", "object-2"));
}

TEST_F(SimulationTest, ASnapshotKeepsNamesAndRemovesWhatItLeavesOut) {
  Start("wait 1");
  Observe("entity { id: 'other' type: ENTITY_TYPE_OBJECT kind: 'well' }");
  EXPECT_THAT(EntityNames(), ElementsAre("Ann", "well-1", "well-2"));
  Link(kAnnAndWell);
  EXPECT_THAT(EntityNames(), ElementsAre("Ann", "well-1"));
  Observe("entity { id: 'prim' type: ENTITY_TYPE_OBJECT name: 'spring' }");
  EXPECT_THAT(EntityNames(), ElementsAre("Ann", "spring"));
}

TEST_F(SimulationTest, AVisitorHasTheSameNameOnEachVisit) {
  Start("wait 1");
  const auto visit = [&](absl::string_view id) {
    Observe(
        absl::StrCat("entity { type: ENTITY_TYPE_VISITOR id: '", id, "' }"));
    const std::string name = EntityNames().back();
    Observe(absl::StrCat("removed { id: '", id, "' }"));
    return name;
  };
  const std::string first = visit("uuid-a");
  EXPECT_THAT(visit("uuid-b"),
              AllOf(HasSubstr("visitor-"), testing::Ne(first)));
  EXPECT_EQ(visit("uuid-a"), first);
}

TEST_F(SimulationTest, ABadRequestNamesItsField) {
  Start("wait 1");
  Simulation& s = *simulation_;
  EXPECT_TRUE(absl::IsNotFound(s.inspector().GetAgent("Zed").status()));
  EXPECT_THAT(s.inspector().GetAgent(""), FailsWith("name: is required"));
  EXPECT_THAT(Calls(s).AssignGoal("Zed", "Act()"), FailsWith("agent: "));
  EXPECT_THAT(Calls(s).AssignGoal("Ann", "Act("), FailsWith("goal: "));
  EXPECT_THAT(Calls(s).AssignGoal("Ann", "Fly()"),
              FailsWith("no task or action `Fly`"));
  EXPECT_THAT(Calls(s).AssignGoal("Ann", "Act(1)"),
              FailsWith("0 argument(s) to Act"));
  EXPECT_THAT(Calls(s).Remember("Ann", "[x]", "is", "y"),
              FailsWith("subject: "));
  EXPECT_THAT(Calls(s).Remember("Ann", "x", "is a", "y"),
              FailsWith("predicate: "));
  EXPECT_THAT(Calls(s).Remember("Ann", "x", "is", "f(y)"),
              FailsWith("object: "));
  EXPECT_THAT(Calls(s).SetReserve("Ann", "wine", 1),
              FailsWith("reserve: expected one of water"));
  EXPECT_THAT(Calls(s).SetReserve("Ann", "water", 1.5),
              FailsWith("fraction: "));
  EXPECT_THAT(s.inspector().GetAgent("Ann")->memory(), IsEmpty());
}

}  // namespace
}  // namespace agora::agents
