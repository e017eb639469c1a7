// A class of stand-ins in the scenarios that ship.

#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "agents/scenario/scenario.h"
#include "bridge/authoring/stand_ins.h"
#include "gmock/gmock.h"
#include "tests/agents/features/trade/fair.h"
#include "tests/scenarios/audit.h"
#include "tests/scenarios/trial.h"
#include "tests/support/status_matchers.h"

namespace agora::bridge {
namespace {

// By quest, the quickest first. Everyone must finish.
std::map<std::string, std::vector<absl::Duration>> TimesOf(const TownPlan& plan,
                                                           int visitors) {
  StandIns stand_ins(*plan.scenario, visitors, nullptr);
  EXPECT_OK(
      FastForward(plan, {.length = absl::Hours(2), .watcher = &stand_ins}));
  std::map<std::string, std::vector<absl::Duration>> times;
  for (const QuestTrip& trip : stand_ins.Trips()) {
    EXPECT_TRUE(trip.is_finished) << trip.quest << ": " << trip.trouble;
    times[trip.quest].push_back(trip.time);
  }
  for (auto& [quest, all] : times) absl::c_sort(all);
  return times;
}

TEST(ClassTest, ThirtyFinishEveryQuestInAtMostTwiceTheTimeOfOne) {
  for (const auto& [name, quests] :
       {std::pair("agora", 3), std::pair("mill", 1)}) {
    ASSERT_OK_AND_ASSIGN(const TownPlan plan, scenarios::PlanOf(name));
    const auto alone = TimesOf(plan, 1);
    EXPECT_EQ(alone.size(), quests);
    for (const auto& [quest, times] : TimesOf(plan, 30)) {
      EXPECT_LE(times[28], 2 * alone.at(quest)[0]) << quest;
    }
  }
}

// Has the audit read each lap, and books the visitors' money.
class Auditor : public TownWatcher {
 public:
  Auditor(const agents::Scenario& scenario, const scenarios::Terms& terms)
      : lap_length_(scenario.day_length / scenarios::kLapsPerDay),
        audit_(terms) {}

  absl::Duration NextLook() const override { return lap_length_ * (laps_ + 1); }

  void Look(EmbeddedRun& town, absl::Span<const v1::Event> events) override {
    for (const v1::Event& event : events) Book(event);
    if (town.now() < NextLook()) return;
    const agents::Inspector inspector = town.simulation().inspector();
    scenarios::Lap lap = {.number = ++laps_,
                          .events = std::exchange(events_, {}),
                          .agents = inspector.ListAgents()};
    if (laps_ % scenarios::kLapsPerHour == 1)
      lap.entities = inspector.ListEntities();
    audit_.Read(lap);
    const v1::ListProgressResponse list = agents::ProgressIn(town.simulation());
    for (const v1::VisitorProgress& visitor : list.visitors()) {
      if (!money_.contains(visitor.name())) continue;
      EXPECT_EQ(visitor.money(), money_[visitor.name()]);
    }
  }

  scenarios::Report Finish() const { return audit_.Finish(); }
  size_t purses() const { return money_.size(); }

 private:
  void Book(const v1::Event& event) {
    events_.push_back(event);
    const std::vector<std::string> parts =
        absl::StrSplit(event.name(), absl::ByAnyChar("(,)"));
    double amount = 0;
    if (parts.size() < 3 || !absl::SimpleAtod(parts[2], &amount)) return;
    if (event.kind() == "granted") money_[parts[1]] += amount;
    if (event.kind() == "visitor_paid") money_[parts[1]] -= amount;
  }

  const absl::Duration lap_length_;
  scenarios::Audit audit_;
  int laps_ = 0;
  std::vector<v1::Event> events_;
  std::map<std::string, double> money_;
};

TEST(ClassTest, TheBooksBalanceAndNoOneStarves) {
  ASSERT_OK_AND_ASSIGN(const TownPlan plan, scenarios::PlanOf("agora"));
  const scenarios::Terms terms = scenarios::AgoraTerms();
  Auditor auditor(*plan.scenario, terms);
  StandIns stand_ins(*plan.scenario, 30, &auditor);
  ASSERT_OK(FastForward(
      plan, {.length = 5 * plan.scenario->day_length, .watcher = &stand_ins}));
  EXPECT_EQ(auditor.purses(), 30);
  EXPECT_THAT(auditor.Finish().broken, testing::IsEmpty());
}

}  // namespace
}  // namespace agora::bridge
