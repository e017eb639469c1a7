#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/load_scenario.h"
#include "agents/simulation.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

constexpr absl::string_view kVisitor = R"(
  entities { id: "v" type: ENTITY_TYPE_VISITOR display_name: "Vi" position { x: 60 } })";

// All face east. Bob idles 2 m east of Ann, Cy works beside her, and Di idles
// far away.
class MannerTest : public testing::Test {
 protected:
  void Start(absl::string_view anns_script, absl::string_view visitor) {
    const ScratchFolder folder;
    folder.Write("scenario.toml", R"toml(
      title = "Test"
      activities.forge = { animation = "hammer" }
      activities.repose = { animation = "rest" }
      roles.peasant = { idle = "Idle()" }
      cast.Ann = { role = "peasant", sex = "female" }
      cast.Bob = { role = "peasant", sex = "male" }
      cast.Cy = { role = "peasant", sex = "male" }
      cast.Di = { role = "peasant", sex = "female" })toml");
    folder.Write("a.pdl", absl::StrCat(R"(
      action Idle() { plan { wait 1000 } }
      action Work() { plan { forge for 1000 } }
      action Act() { plan { wait 1; )",
                                       anns_script, "; wait 1000 } }"));
    ASSERT_OK_AND_ASSIGN(auto scenario, LoadScenario(folder.path(), ""));
    simulation_ = std::make_unique<Simulation>(scenario, SimulationOptions());
    ASSERT_OK(Calls(*simulation_).AssignGoal("Ann", "Act()"));
    ASSERT_OK(Calls(*simulation_).AssignGoal("Cy", "Work()"));
    simulation_->Apply(input::Link{
        {v1::CAPABILITY_WALK, v1::CAPABILITY_ANIMATE, v1::CAPABILITY_SPEAK}});
    Observe(absl::StrCat(R"(snapshot {
      entities { id: "a" type: ENTITY_TYPE_NPC name: "Ann" position { x: 10 } }
      entities { id: "b" type: ENTITY_TYPE_NPC name: "Bob" position { x: 12 } }
      entities { id: "c" type: ENTITY_TYPE_NPC name: "Cy" position { x: 10 y: 1 } }
      entities { id: "d" type: ENTITY_TYPE_NPC name: "Di" position { x: 30 } })",
                         visitor, "}"));
    After(0.5);
  }

  void Observe(const std::string& text) {
    v1::Observation observation;
    ASSERT_TRUE(
        google::protobuf::TextFormat::ParseFromString(text, &observation));
    simulation_->Apply(observation);
  }

  // The gestures and turns of the next seconds.
  std::vector<std::string> After(double seconds) {
    simulation_->Apply(
        input::Advance{simulation_->now() + absl::Seconds(seconds)});
    std::vector<std::string> shown;
    for (const v1::Command& command : simulation_->TakeCommands()) {
      if (command.has_animate()) {
        shown.push_back(absl::StrCat(command.character(),
                                     command.animate().stop() ? " ends " : " ",
                                     command.animate().name()));
      } else if (command.has_face()) {
        shown.push_back(absl::StrCat(command.character(), " faces x ",
                                     command.face().target().x()));
      }
    }
    return shown;
  }

  std::unique_ptr<Simulation> simulation_;
};

TEST_F(MannerTest, ASpeakerGesturesAndAnIdlerTurnsToListenAndBack) {
  Start(R"(say "Fine weather.")", kVisitor);
  EXPECT_THAT(After(1), UnorderedElementsAre("Ann talk", "Bob faces x 11"));
  Observe(R"(entity { id: "b" type: ENTITY_TYPE_NPC name: "Bob"
                      position { x: 12 } heading_radians: 3.14 })");
  EXPECT_THAT(After(20), ElementsAre("Ann ends talk", "Bob faces x 13"));
}

TEST_F(MannerTest, AListenerWhoHasMovedDoesNotTurnBack) {
  Start(R"(say "Fine weather.")", kVisitor);
  After(1);
  Observe(R"(entity { id: "b" type: ENTITY_TYPE_NPC name: "Bob"
                      position { x: 15 } heading_radians: 3.14 })");
  EXPECT_THAT(After(20), ElementsAre("Ann ends talk"));
}

TEST_F(MannerTest, HandsThatAreAtWorkStayAtWork) {
  Start(R"(busy with forge; say "Hot.")", kVisitor);
  EXPECT_THAT(After(1), ElementsAre("Ann hammer", "Bob faces x 11"));
}

TEST_F(MannerTest, HandsThatRestGesture) {
  Start(R"(busy with repose; say "Ah.")", kVisitor);
  EXPECT_THAT(After(1),
              UnorderedElementsAre("Ann rest", "Ann talk", "Bob faces x 11"));
}

TEST_F(MannerTest, NothingIsShownToAnEmptyRegion) {
  Start(R"(say "Fine weather.")", "");
  EXPECT_THAT(After(20), IsEmpty());
}

}  // namespace
}  // namespace agora::agents
