// A real region's first minutes with the service.

#include <memory>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "agents/load_scenario.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/service/linked_region.h"
#include "bridge/service/marking_review.h"
#include "bridge/service/regions.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/bridge/service/fakes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::bridge {
namespace {

std::shared_ptr<const agents::Scenario> ThirstyAnn(absl::string_view more) {
  const ScratchFolder folder;
  folder.Write("scenario.toml", absl::StrCat(R"toml(
    title = "Thirsty"
    import = ["body"]
    needs.thirst.complaint = "I am thirsty."
    roles.idler.idle = "Stroll()"
    [cast.Ann]
    role = "idler"
    sex = "female"
    reserves.water = 0.1
  )toml",
                                             more));
  folder.Write("world.toml", "ground.size = [8, 8]");
  return agents::LoadScenario(folder.path(), "library").value();
}

class FirstContactTest : public testing::Test {
 protected:
  // Ann's NPC is there already.
  void Link(absl::string_view entities = "") {
    wire_.link = regions_.NewLink(&wire_);
    wire_.link->Start();
    Say(Hello("Isle"));
    Report(absl::StrCat(
        "snapshot { entities { id: 'a' type: ENTITY_TYPE_NPC name: 'Ann' "
        "display_name: 'Ann' position { x: 9 y: 7 z: 21 } }",
        entities, "}"));
  }

  void Say(const v1::ConnectRequest& message) {
    wire_.Deliver(message);
    scheduler_.RunFor(absl::Seconds(1));
    wire_.Drain();
  }

  void Report(absl::string_view observation) {
    Say(Request(absl::StrCat("report { sequence: ", ++sequence_,
                             " observations {", observation, "} }")));
  }

  void Wait(int seconds) {
    for (int i = 0; i < seconds; ++i) Say(Request("report {}"));
  }

  int Count(v1::Command::ActionCase action) const {
    return static_cast<int>(absl::c_count_if(
        wire_.commands(),
        [&](const v1::Command& each) { return each.action_case() == action; }));
  }

  LinkedRegion& region() { return *FindLinked(regions_, "").value(); }

  ManualScheduler scheduler_;
  Regions regions_{ThirstyAnn(""), /*seed=*/1, &scheduler_};
  FakeWire wire_;
  int sequence_ = 0;
};

TEST_F(FirstContactTest, WithNothingMarkedPeopleStrollAndDoNotComplain) {
  Link();
  Wait(10);
  EXPECT_EQ(Count(v1::Command::kWalk), 1);
  EXPECT_EQ(Count(v1::Command::kSay), 0);
  EXPECT_THAT(ReviewMarking(region()).lacks(),
              testing::Contains("the idler needs a `fountain` or a `well`"));
}

TEST_F(FirstContactTest, WithSomethingMarkedTheyComplainOfWhatIsMissing) {
  Link(
      "entities { id: 'b' type: ENTITY_TYPE_OBJECT description: 'agora: bench' "
      "}");
  Wait(10);
  EXPECT_GT(Count(v1::Command::kSay), 0);
}

TEST_F(FirstContactTest, SpotsMoveOntoTheGroundWhenTheMeshComes) {
  Link(
      "entities { id: 'w' type: ENTITY_TYPE_OBJECT description: 'agora: well' "
      "position { x: 8 y: 8 z: 20 } size { x: 1 y: 1 z: 4 } }");
  const auto height = [&] {
    return ReviewMarking(region()).spots(0).spot().position().z();
  };
  EXPECT_EQ(height(), 18);
  region().SetGeometry(
      {.terrain = {
           .columns = 17, .rows = 17, .heights = std::vector<float>(289, 21)}});
  while (region().Inspect([](const agents::Simulation& simulation) {
    return simulation.inspector().nav_mesh() == nullptr;
  })) {
    absl::SleepFor(absl::Milliseconds(5));
  }
  EXPECT_NEAR(height(), 21, 0.2);
}

TEST_F(FirstContactTest, ANewDisplayNameHasTheNpcMadeAgainWhereItStands) {
  Link();
  region().Reload({.scenario = ThirstyAnn("age = 40")});
  Wait(1);
  EXPECT_EQ(Count(v1::Command::kDespawn), 0);

  region().Reload({.scenario = ThirstyAnn("display_name = 'Old Ann'")});
  Wait(1);
  ASSERT_EQ(Count(v1::Command::kDespawn), 1);
  Report("removed { id: 'a' }");
  const v1::Spawn spawn = wire_.commands().back().spawn();
  EXPECT_EQ(spawn.display_name(), "Old Ann");
  EXPECT_EQ(spawn.position().x(), 9);
}

TEST_F(FirstContactTest, ALastNameGoesOnlyIfItWasTheScenarios) {
  Link();
  const auto is_called = [&](absl::string_view name) {
    Report(absl::StrCat(
        "entity { id: 'a' type: ENTITY_TYPE_NPC name: 'Ann' display_name: '",
        name, "' }"));
  };
  const auto reload = [&](absl::string_view more) {
    region().Reload({.scenario = ThirstyAnn(more)});
    Wait(1);
    return Count(v1::Command::kDespawn);
  };
  is_called("Ann Cooper");
  EXPECT_EQ(reload(""), 0) << "the body's own last name";
  EXPECT_EQ(reload("display_name = 'Ann  Cooper'"), 0);
  EXPECT_EQ(reload(""), 1);
}

TEST_F(FirstContactTest, ACallWithoutARegionIsForTheRealOneOnceItHasLinked) {
  ASSERT_OK(regions_.AddEmbedded(/*speed=*/1));
  EXPECT_EQ(regions_.Find("").value()->name(), "embedded");
  Link();
  EXPECT_EQ(regions_.Find("").value()->name(), "Isle");
}

}  // namespace
}  // namespace agora::bridge
