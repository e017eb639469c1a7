// A builder rearranges the Agora while it runs.

#include <string>
#include <vector>

#include "agents/scenario/scenario.h"
#include "agents/space/messages.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/scenarios/trial.h"
#include "tests/support/status_matchers.h"

namespace agora::scenarios {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Property;

constexpr Vec3 kOpenGround = {133, 115, 21};

class MovedStallTest : public testing::Test {
 protected:
  std::vector<v1::Event> RunFor(absl::Duration length) {
    town_.RunUntil(town_.now() + length);
    return town_.simulation().TakeEvents();
  }

  void Move(const std::string& name) {
    ASSERT_OK(town_.body().MoveObject(town_.body().FindObject(name).value(),
                                      kOpenGround, /*heading=*/1));
  }

  std::vector<v1::Entity> Entities() {
    const v1::Snapshot all = town_.body().Snapshot().snapshot();
    return {all.entities().begin(), all.entities().end()};
  }

  // The kinds of the goods that lie within 1.5 m of an object's middle.
  std::vector<std::string> GoodsAt(const std::string& name) {
    Vec3 middle;
    for (const v1::Entity& entity : Entities()) {
      if (entity.name() == name)
        middle = agents::FromMessage(entity.position());
    }
    std::vector<std::string> goods;
    for (const v1::Entity& entity : Entities()) {
      if (entity.portable() && entity.holder_id().empty() &&
          GroundDistance(agents::FromMessage(entity.position()), middle) <
              1.5) {
        goods.push_back(entity.kind());
      }
    }
    return goods;
  }

  void StockTheStall() {
    ASSERT_OK(agents::Calls(town_.simulation())
                  .AssignGoal("Nikias", "CreatePottery()"));
    for (int i = 0; i < 60 && GoodsAt("pottery_stall").empty(); ++i) {
      RunFor(absl::Seconds(15));
    }
    ASSERT_THAT(GoodsAt("pottery_stall"), Contains("pot"));
  }

  const bridge::TownPlan plan_ = PlanOf("agora").value();
  bridge::EmbeddedRun town_{plan_, /*seed=*/1};
};

auto IsDone(const std::string& action) {
  return AllOf(Property(&v1::Event::kind, "action_done"),
               Property(&v1::Event::name, action));
}

TEST_F(MovedStallTest, SalesAndRestockingGoOn) {
  StockTheStall();
  Move("pottery_stall");
  EXPECT_THAT(GoodsAt("pottery_stall"), Contains("pot"));
  const agents::Inspector& inspector = town_.simulation().inspector();
  for (int i = 0;
       i < 600 &&
       inspector.Query("", "Doing(Nikias, MindStall)")->value != "True";
       ++i) {
    RunFor(absl::Seconds(5));
  }
  ASSERT_OK(
      agents::Calls(town_.simulation()).AssignGoal("Dion", "Purchase(pot)"));
  const std::vector<v1::Event> events = RunFor(plan_.scenario->day_length);
  EXPECT_THAT(events, Contains(IsDone("Buy(Nikias,pot)")));
  EXPECT_THAT(events, Contains(IsDone("PutOn(pot,pottery_stall)")));
}

TEST_F(MovedStallTest, AReloadTakesTheGoodsBackWithTheStall) {
  StockTheStall();
  Move("pottery_stall");
  RunFor(absl::Seconds(1));
  town_.Rebuild(plan_);
  EXPECT_THAT(GoodsAt("pottery_stall"), Contains("pot"));
}

TEST_F(MovedStallTest, TheJugIsPutBackOnTheWheelWhereThatNowStands) {
  Move("potters_wheel");
  ASSERT_OK(town_.body().RemoveObject(town_.body().FindObject("jug").value()));
  v1::Command put_back;
  put_back.mutable_put_back();
  town_.body().Execute(put_back);
  EXPECT_THAT(GoodsAt("potters_wheel"), Contains("jug"));
}

}  // namespace
}  // namespace agora::scenarios
