// A seed and a list of inputs are a whole run.

#include <string>
#include <variant>
#include <vector>

#include "agents/load_scenario.h"
#include "bridge/embedded/embedded_run.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

constexpr uint64_t kSeed = 5;

std::vector<std::string> TakeEventTexts(Simulation& simulation) {
  std::vector<std::string> texts;
  for (const v1::Event& event : simulation.TakeEvents()) {
    texts.push_back(event.ShortDebugString());
  }
  return texts;
}

class ReplayTest : public testing::Test {
 protected:
  // A morning in the Agora with a visitor, a director, a relink and a reload.
  void SetUp() override {
    ASSERT_OK_AND_ASSIGN(scenario_, LoadScenario("scenarios/agora", "library"));
    ASSERT_OK_AND_ASSIGN(bridge::TownPlan plan,
                         bridge::TownPlan::Create(scenario_));
    plan.recording = &inputs_;
    bridge::EmbeddedRun run(plan, kSeed);
    Simulation& simulation = run.simulation();
    const auto live = [&] { run.RunUntil(run.now() + absl::Minutes(2)); };

    live();
    const v1::Vector at = simulation.inspector().GetAgent("Myrto")->position();
    ASSERT_OK_AND_ASSIGN(const std::string zoe,
                         run.body().AddVisitor("Zoe", {at.x(), at.y()}));
    ASSERT_OK(run.body().SayAsVisitor(zoe, "Myrto, hello"));
    ASSERT_OK(Calls(simulation).SetReserve("Nikias", "water", 0.1));
    ASSERT_OK(Calls(simulation).Talk("Myrto", "Max", "what do you sell"));
    live();

    // Looking is no input, so it must leave no trace.
    ASSERT_OK(simulation.inspector().Query("Myrto", "Random(0, 9)"));
    ASSERT_OK(simulation.inspector().TryTask("Myrto", "Quench()"));

    // So that the link is lost under a walk.
    ASSERT_OK(Calls(simulation).AssignGoal("Nikias", "CreatePottery()"));
    run.RunUntil(run.now() + absl::Seconds(2));
    simulation.Apply(input::Unlink{});
    run.body().Unlink();
    const auto all = bridge::EmbeddedRegion::capabilities();
    simulation.Apply(input::Link{{all.begin(), all.end()}});
    simulation.Apply(run.body().Snapshot());
    live();
    simulation.Apply(input::Date{absl::UnixEpoch(), absl::Hours(1)});
    EXPECT_TRUE(Calls(simulation).ForgetVisitor("Max"));
    run.Rebuild(plan);
    live();
    events_ = TakeEventTexts(simulation);
  }

  std::vector<std::string> PlayBack(uint64_t seed) const {
    Simulation simulation(scenario_, {.seed = seed});
    for (const Input& input : inputs_) simulation.Apply(input);
    return TakeEventTexts(simulation);
  }

  std::shared_ptr<const Scenario> scenario_;
  std::vector<Input> inputs_;
  std::vector<std::string> events_;
};

TEST_F(ReplayTest, ARecordedRunPlaysBackToTheSameEventsAndOnlyWhole) {
  for (const char* part :
       {"link_lost", "Listen(visitor-", "forgotten", "reloaded"}) {
    EXPECT_THAT(events_, Contains(HasSubstr(part)));
  }
  EXPECT_TRUE(PlayBack(kSeed) == events_);
  EXPECT_FALSE(PlayBack(kSeed + 1) == events_);

  std::erase_if(inputs_, [](const Input& input) {
    return std::holds_alternative<input::Request>(input);
  });
  EXPECT_FALSE(PlayBack(kSeed) == events_);
}

}  // namespace
}  // namespace agora::agents
