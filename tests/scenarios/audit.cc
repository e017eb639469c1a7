#include "tests/scenarios/audit.h"

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace agora::scenarios {
namespace {

constexpr double kLastDays = 5;
constexpr int kMostFailuresPerCent = 2;

double Days(int laps) { return static_cast<double>(laps) / kLapsPerDay; }

}  // namespace

bool Audit::Tally::Is(const v1::Agent& agent) const {
  absl::string_view rest = agent.name();
  return absl::ConsumePrefix(&rest, character) &&
         (rest.empty() || rest.front() == '-');
}

Audit::Audit(const Terms& terms)
    : terms_(terms), last_seen_(terms.behaviours.size()) {
  for (const Contrast& contrast : terms.contrasts) {
    tallies_.push_back({contrast.goal, contrast.more});
    tallies_.push_back({contrast.goal, contrast.less});
  }
}

void Audit::Read(const Lap& lap) {
  laps_ = lap.number;
  if (lap.number == 1) Open(lap);
  ledger_.Read(lap, report_);
  for (const v1::Event& event : lap.events) Note(event, lap);
  for (size_t i = 0; i < diaries_.size(); ++i) {
    diaries_[i].Review(lap.agents[i], lap, report_);
  }
  if (absl::c_all_of(lap.agents, IsAsleep)) {
    report_.Break(Promise::kSomeoneAwake, lap.When() + "everyone is asleep");
  }
  if (lap.number % kLapsPerDay == 0) CompareDays(lap);
}

void Audit::Open(const Lap& lap) {
  diaries_.resize(lap.agents.size());
  for (size_t i = 0; i < lap.agents.size(); ++i) {
    places_[lap.agents[i].name()] = i;
    for (Tally& tally : tallies_) {
      if (tally.Is(lap.agents[i])) ++tally.agents;
    }
  }
}

void Audit::Note(const v1::Event& event, const Lap& lap) {
  const auto place = places_.find(event.agent());
  if (place == places_.end()) return;
  const v1::Agent& agent = lap.agents[place->second];
  diaries_[place->second].Note(event, terms_);

  const absl::string_view kind = event.kind();
  if (kind == "goal_failed") ++report_.goals_failed;
  if (kind == "goal_done") {
    ++report_.goals_done;
    for (Tally& tally : tallies_) {
      if (event.name() == tally.goal && tally.Is(agent)) ++tally.times;
    }
  } else if (kind != "action_done" && kind != "message") {
    return;
  }
  for (size_t i = 0; i < last_seen_.size(); ++i) {
    const auto& [name, role] = terms_.behaviours[i];
    if (absl::StartsWith(event.name(), name) &&
        (role.empty() || absl::EqualsIgnoreCase(role, agent.role()))) {
      last_seen_[i] = lap.number;
    }
  }
}

void Audit::CompareDays(const Lap& lap) {
  absl::flat_hash_map<size_t, absl::string_view> lived_by;
  for (size_t i = 0; i < diaries_.size(); ++i) {
    const v1::Agent& agent = lap.agents[i];
    if (!absl::EqualsIgnoreCase(agent.role(), terms_.common_role)) continue;
    const auto [first, is_new] =
        lived_by.emplace(diaries_[i].yesterday(), agent.name());
    if (is_new) continue;
    report_.Break(Promise::kOwnDay,
                  absl::StrCat(lap.When(), agent.name(), " lived the day of ",
                               first->second));
  }
}

Report Audit::Finish() const {
  Report report = report_;
  const int64_t goals = report.goals_done + report.goals_failed;
  if (100 * report.goals_failed > kMostFailuresPerCent * goals) {
    report.Break(
        Promise::kFewFailures,
        absl::StrCat(report.goals_failed, " of ", goals, " goals failed"));
  }
  CheckBehaviours(report);
  CheckContrasts(report);
  for (const Promise promise : terms_.waived) report.broken.erase(promise);
  return report;
}

void Audit::CheckBehaviours(Report& report) const {
  for (size_t i = 0; i < last_seen_.size(); ++i) {
    const auto& [name, role] = terms_.behaviours[i];
    const double days = Days(laps_ - last_seen_[i]);
    report.days_since_behaviour.Add(days);
    if (last_seen_[i] > 0 && days < kLastDays) continue;
    report.Break(Promise::kEveryBehaviour,
                 absl::StrCat("no ", role.empty() ? "one" : role, " did `",
                              name, "` in the last ", days, " days"));
  }
}

void Audit::CheckContrasts(Report& report) const {
  const auto daily = [&](const Tally& tally) {
    const double times = tally.times / Days(laps_ * tally.agents);
    report.times_a_day[absl::StrCat(tally.character, " ", tally.goal)].Add(
        times);
    return times;
  };
  for (size_t i = 0; i < tallies_.size(); i += 2) {
    const Tally& more = tallies_[i];
    const Tally& less = tallies_[i + 1];
    if (daily(more) > daily(less)) continue;
    report.Break(Promise::kContrast,
                 absl::StrCat(more.character, " did ", more.goal,
                              " no more often than ", less.character));
  }
}

}  // namespace agora::scenarios
