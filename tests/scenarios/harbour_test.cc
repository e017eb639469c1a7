// The library's ready-made people, as the harbour has them.

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "agents/space/messages.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/talk/visit.h"
#include "tests/support/status_matchers.h"

namespace agora::scenarios {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

class HarbourTest : public agents::Visit {
 protected:
  static constexpr double kHourSeconds = 600;

  void SetUp() override { OpenFolder("scenarios/harbour"); }

  agents::Calls calls() { return agents::Calls(simulation()); }

  // The actions that an agent has done, of those whose names begin so.
  std::vector<std::string> Done(absl::string_view agent,
                                absl::string_view prefix) const {
    std::vector<std::string> names;
    for (const v1::Event& event : Events("action_done", agent)) {
      if (absl::StartsWith(event.name(), prefix)) names.push_back(event.name());
    }
    return names;
  }

  // The stops at which the guide has spoken.
  std::vector<std::string> Stops() const {
    std::vector<std::string> stops = Done("Nell", "TellOfStop(");
    for (std::string& stop : stops) {
      const size_t start = stop.find('(') + 1;
      stop = stop.substr(start, stop.find(',') - start);
    }
    return stops;
  }

  // Returns what is said meanwhile.
  std::vector<std::string> FollowGuide(const std::string& visitor,
                                       int seconds) {
    std::vector<std::string> heard;
    for (int second = 0; second < seconds; second += 2) {
      StepUpTo(visitor, "Nell");
      for (const std::string& line : Run(2)) heard.push_back(line);
    }
    return heard;
  }
};

TEST_F(HarbourTest, TheGuideTellsEachStoryInOrderAndOnlyOnce) {
  const std::string zoe = Arrive("Zoe Lee", "Nell");
  const std::vector<std::string> heard = FollowGuide(zoe, 600);
  EXPECT_THAT(Stops(), ElementsAre("market", "bell", "smokehouse", "quay",
                                   "lighthouse", "inn"));
  EXPECT_THAT(heard, Contains(HasSubstr("Nell> The bell came off a ship")));
}

TEST_F(HarbourTest, ATourGoesOnAfterAQuestionAndPassesOverAMissingStop) {
  ASSERT_OK(body().RemoveObject(body().FindObject("smokehouse").value()));
  const std::string zoe = Arrive("Zoe Lee", "Nell");
  for (int i = 0; i < 100 && Stops().empty(); ++i) FollowGuide(zoe, 2);
  Say(zoe, "Nell, what year is it?");
  EXPECT_THAT(FollowGuide(zoe, 600), Contains(HasSubstr("Now go where")));
  EXPECT_THAT(Stops(),
              ElementsAre("market", "bell", "quay", "lighthouse", "inn"));
}

TEST_F(HarbourTest, AVisitorCanStopATourAndAskForAnother) {
  const std::string zoe = Arrive("Zoe Lee", "Nell");
  for (int i = 0; i < 100 && Stops().empty(); ++i) FollowGuide(zoe, 2);
  Say(zoe, "Nell, stop the tour");
  FollowGuide(zoe, 200);
  EXPECT_THAT(Stops(), ElementsAre("market"));

  Say(zoe, "Nell, show me around");
  FollowGuide(zoe, 400);
  EXPECT_THAT(Stops(), SizeIs(7));
}

TEST_F(HarbourTest, ATourEndsWhenNoOneFollows) {
  ASSERT_OK(body().AddVisitor("Zoe Lee", {102, 140, 21}));
  Run(400);
  EXPECT_THAT(Done("Nell", "InviteToTour"), SizeIs(1));
  EXPECT_THAT(Done("Nell", "LeadTour"), SizeIs(1));
  EXPECT_THAT(Stops(), IsEmpty());
}

TEST_F(HarbourTest, AGuardWalksTheRoundInOrder) {
  Run(kHourSeconds);
  const std::vector<std::string> round = {"gate", "market", "quay",
                                          "lighthouse"};
  size_t stops = 0;
  for (const v1::Event& event : Events("action_done", "Hugh")) {
    if (!absl::StartsWith(event.name(), "WalkOnRound(")) continue;
    const v1::Entity stop = Entity(round[stops++ % round.size()]);
    const Vec3 way = agents::FromMessage(event.position()) -
                     agents::FromMessage(stop.position());
    EXPECT_LT(std::abs(way.x), (stop.size().x() / 2) + 3) << stop.name();
    EXPECT_LT(std::abs(way.y), (stop.size().y() / 2) + 3) << stop.name();
  }
  EXPECT_GT(stops, round.size());
}

TEST_F(HarbourTest, AReliefTakesTheWatchAndKeepsIt) {
  Run(12.5 * kHourSeconds);
  EXPECT_THAT(Done("Davy", "BeginWatch"), SizeIs(1));
  EXPECT_THAT(Done("Hugh", "BeginWatch"), SizeIs(1));
  ASSERT_THAT(Events("signal_cleared", "Davy"), SizeIs(1));
  EXPECT_EQ(Events("signal_cleared", "Davy")[0].name(), "OnWatch(Hugh)");
}

TEST_F(HarbourTest, AGuardWithNoReliefGoesOffDutyAllTheSame) {
  ASSERT_OK(calls().RemoveAgent("Davy"));
  Run(13 * kHourSeconds);
  EXPECT_THAT(Events("signal_cleared", "Hugh"), SizeIs(1));
}

TEST_F(HarbourTest, TheRingerStrikesAsAClockDoes) {
  std::vector<size_t> strokes;
  for (const double hours : {2, 3, 3, 3}) {
    Run(hours * kHourSeconds);
    strokes.push_back(Done("Silas", "StrikeBell").size());
  }
  EXPECT_THAT(strokes, ElementsAre(9, 9 + 12, 9 + 12 + 3, 9 + 12 + 3 + 6));
}

TEST_F(HarbourTest, TheHostServesGuestsInTheirSeatsForThePrice) {
  size_t served = 0;
  for (int second = 0; second < 10 * kHourSeconds && served < 5; ++second) {
    Run(1);
    const std::vector<std::string> dishes = Done("Bess", "ServeAtTable(");
    if (dishes.size() == served) continue;
    served = dishes.size();
    const std::string& dish = dishes.back();
    const size_t start = dish.find('(') + 1;
    const std::string guest = dish.substr(start, dish.find(',') - start);
    EXPECT_THAT(Done(guest, "SitOn(").back(), HasSubstr("stool"));
    EXPECT_LT(GroundDistance(Position("Bess"), Position(guest)), 3);
    EXPECT_EQ(Events("paid", guest).back().name(),
              absl::EndsWith(dish, "stew)") ? "Pay(Bess,2)" : "Pay(Bess,1)");
  }
  EXPECT_EQ(served, 5);
}

TEST_F(HarbourTest, TheHostWelcomesAVisitorWhoTakesASeat) {
  Arrive("Zoe Lee", "stool_a", {-0.5, 0});
  EXPECT_THAT(Run(4 * kHourSeconds),
              Contains(HasSubstr("Zoe Lee! I can recommend")));
}

TEST_F(HarbourTest, RainSendsAllButTheWatchIndoorsAndStarvesNoOne) {
  Run(0.5 * kHourSeconds);
  ASSERT_OK(calls().Signal("rain", /*holds=*/true));
  Run(0.3 * kHourSeconds);
  for (const char* name : {"Nell", "Martha", "Pip", "Jory", "Tamsin"}) {
    EXPECT_LT(GroundDistance(Position(name), Position("inn")), 4) << name;
  }
  for (int hour = 0; hour < 24; ++hour) {
    ASSERT_OK(calls().Signal("rain", /*holds=*/true));
    Run(kHourSeconds);
  }
  EXPECT_THAT(Done("Hugh", "WaitOutRain"), IsEmpty());
  for (const char* action : {"Drink(", "Consume(", "Slumber("}) {
    EXPECT_THAT(Done("Jory", action), Not(IsEmpty())) << action;
  }
}

}  // namespace
}  // namespace agora::scenarios
