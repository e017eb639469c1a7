#include "tests/scenarios/diary.h"

#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace agora::scenarios {
namespace {

constexpr double kDusk = 18;
constexpr double kDawn = 6;
// One every five seconds, in a day of four hours.
constexpr int kMostGoalsInAnHour = 120;

double Hours(int laps) { return static_cast<double>(laps) / kLapsPerHour; }

template <typename... Words>
std::string About(const v1::Agent& agent, const Lap& lap,
                  const Words&... words) {
  return absl::StrCat(lap.When(), agent.name(), " ", words...);
}

}  // namespace

bool IsAsleep(const v1::Agent& agent) {
  return absl::EqualsIgnoreCase(agent.activity(), "sleep");
}

void Diary::Note(const v1::Event& event, const Terms& terms) {
  const absl::string_view kind = event.kind();
  if (kind == "goal_started") {
    ++goals_this_hour_;
    waking_laps_in_goal_ = 0;
    today_ = absl::HashOf(today_, event.name());
  } else if (kind == "goal_done") {
    laps_since_goal_done_ = 0;
  } else if (kind == "goal_failed") {
    owes_a_reason_ |= event.name() == terms.explained_goal;
  } else if (kind == "said") {
    owes_a_reason_ = false;
  }
}

void Diary::Review(const v1::Agent& agent, const Lap& lap, Report& report) {
  ReviewGoals(agent, lap, report);
  ReviewNeeds(agent, lap, report);
  if (IsAsleep(agent)) {
    ++laps_asleep_;
    if (lap.hour >= kDusk || lap.hour < kDawn) ++laps_asleep_at_night_;
  }
  if (lap.number % kLapsPerDay == 0) CloseDay(agent, lap, report);
}

void Diary::ReviewGoals(const v1::Agent& agent, const Lap& lap,
                        Report& report) {
  const double fruitless = Hours(++laps_since_goal_done_);
  report.hours_without_a_goal_done.Add(fruitless);
  if (fruitless >= 24) {
    report.Break(Promise::kDailyGoal,
                 About(agent, lap, "has finished no goal for a day"));
  }

  if (!IsAsleep(agent) && !agent.goal().empty()) ++waking_laps_in_goal_;
  report.waking_hours_in_one_goal.Add(Hours(waking_laps_in_goal_));
  if (Hours(waking_laps_in_goal_) >= 2) {
    report.Break(Promise::kNoHanging,
                 About(agent, lap, "has been two hours at ", agent.goal()));
  }

  if (lap.number % kLapsPerHour == 0) {
    const int goals = std::exchange(goals_this_hour_, 0);
    report.goals_in_an_hour.Add(goals);
    if (goals > kMostGoalsInAnHour) {
      report.Break(Promise::kNoSpinning,
                   About(agent, lap, "began ", goals, " goals in an hour"));
    }
  }

  if (std::exchange(owes_a_reason_, false)) {
    report.Break(Promise::kSaysWhy, About(agent, lap, "failed in silence"));
  }
}

void Diary::ReviewNeeds(const v1::Agent& agent, const Lap& lap,
                        Report& report) {
  report.hours_critical.Add(0);
  auto before = std::exchange(critical_laps_, {});
  for (const v1::Need& need : agent.needs()) {
    if (need.state() != v1::NEED_STATE_CRITICAL) continue;
    const int laps = critical_laps_[need.name()] = before[need.name()] + 1;
    report.hours_critical.Add(Hours(laps));
    if (Hours(laps) >= 2) {
      report.Break(Promise::kNoNeglect,
                   About(agent, lap, "has had two hours of ", need.name()));
    }
  }
}

void Diary::CloseDay(const v1::Agent& agent, const Lap& lap, Report& report) {
  const double hours = Hours(std::exchange(laps_asleep_, 0));
  const double at_night = Hours(std::exchange(laps_asleep_at_night_, 0));
  report.sleep_hours.Add(hours);
  if (hours > 0) report.share_of_sleep_at_night.Add(at_night / hours);
  if (hours < 6 || hours > 9) {
    report.Break(Promise::kEnoughSleep,
                 About(agent, lap, "slept ", hours, " hours"));
  }
  if (at_night <= hours / 2) {
    report.Break(Promise::kSleepAtNight, About(agent, lap, "slept ", at_night,
                                               " of ", hours, " h at night"));
  }

  if (today_ == yesterday_) {
    report.Break(Promise::kNewDay, About(agent, lap, "repeated yesterday"));
  }
  yesterday_ = std::exchange(today_, 0);
}

}  // namespace agora::scenarios
