// A service that is killed at each moment of a sale, while its region lives on.

#include <memory>
#include <optional>

#include "absl/strings/match.h"
#include "agents/load_scenario.h"
#include "agents/space/messages.h"
#include "gmock/gmock.h"
#include "tests/agents/features/trade/fair.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

constexpr absl::Duration kTick = absl::Milliseconds(100);

// It saves only when it is asked to, and a tick later.
class MortalService {
 public:
  explicit MortalService(const bridge::TownPlan& plan)
      : scenario_(plan.scenario), body_(plan.world, plan.mesh) {
    Start();
  }

  void Start() {
    minds_.emplace(scenario_, SimulationOptions{.body_outlives = true});
    if (disk_ != nullptr) minds_->Apply(input::Restart{scenario_, disk_});
    body_.Unlink();
    const auto can = bridge::EmbeddedRegion::capabilities();
    minds_->Apply(input::Link{{can.begin(), can.end()}});
    minds_->Apply(body_.Snapshot());
  }

  void Save() {
    disk_ = std::make_shared<SavedRegion>(minds_->inspector().Save());
    minds_->Apply(input::Saved{minds_->inspector().unsaved_revision()});
  }

  void Run(int ticks) {
    for (; ticks > 0; --ticks) {
      if (minds_->TakeSaveRequest()) Save();
      body_.AdvanceTo(body_.now() + kTick);
      for (const auto& seen : body_.TakeObservations()) minds_->Apply(seen);
      minds_->Apply(input::Advance{minds_->now() + kTick});
      for (const v1::Command& command : minds_->TakeCommands()) {
        has_confirmed_ |=
            absl::StartsWith(command.say().text(), "Here you are");
        body_.Execute(command);
      }
    }
  }

  Simulation& minds() { return *minds_; }
  bridge::EmbeddedRegion& body() { return body_; }
  bool has_confirmed() const { return has_confirmed_; }

 private:
  std::shared_ptr<const Scenario> scenario_;
  bridge::EmbeddedRegion body_;
  std::optional<Simulation> minds_;
  std::shared_ptr<const SavedRegion> disk_;
  bool has_confirmed_ = false;
};

TEST(VisitorCrashTest, ASaleIsWholeOrHasNotHappened) {
  const ScratchFolder folder;
  WriteFair(folder);
  ASSERT_OK_AND_ASSIGN(auto scenario, LoadScenario(folder.path(), "library"));
  ASSERT_OK_AND_ASSIGN(const auto plan, bridge::TownPlan::Create(scenario));
  // A jug comes off the stall, and a cup from under it.
  for (const auto& [good, price] : {std::pair("jug", 5), std::pair("cup", 1)}) {
    int sales = 0;
    constexpr int kMoments = 30;
    for (int moment = 0; moment < kMoments; ++moment) {
      SCOPED_TRACE(testing::Message() << good << ", killed at " << moment);
      MortalService service(plan);
      service.Run(20);
      const Vec3 ann =
          FromMessage(service.minds().inspector().GetAgent("Ann")->position());
      const std::string zoe =
          *service.body().AddVisitor("Zoe", ann + Vec3{0, -2});
      ASSERT_OK(service.body().SayAsVisitor(zoe, std::string("buy ") + good));
      service.Run(10);
      service.Save();
      ASSERT_OK(service.body().SayAsVisitor(zoe, "yes"));
      service.Run(moment);
      service.Start();
      service.Run(100);

      const Inspector town = service.minds().inspector();
      const v1::VisitorProgress own = ProgressIn(service.minds()).visitors(0);
      const int bought = own.bag_size();
      sales += bought;
      EXPECT_GE(bought, service.has_confirmed() ? 1 : 0);
      EXPECT_EQ(own.money(), 10 - (bought * price));
      EXPECT_EQ(town.GetAgent("Ann")->money(), 20 + (bought * price));
      EXPECT_THAT(town.GetAgent("Ann")->holdings(), testing::IsEmpty());
      EXPECT_EQ(absl::c_count_if(town.ListEntities(),
                                 std::mem_fn(&v1::Entity::portable)),
                price == 5 ? 4 - bought : 4);
      EXPECT_TRUE(town.is_settled());
    }
    EXPECT_GT(sales, 0);
    EXPECT_LT(sales, kMoments);
  }
}

}  // namespace
}  // namespace agora::agents
