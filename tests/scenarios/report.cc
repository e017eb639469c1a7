#include "tests/scenarios/report.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"

namespace agora::scenarios {
namespace {

constexpr std::pair<absl::string_view, Extremes Report::*> kFigures[] = {
    {"hours of sleep in a day", &Report::sleep_hours},
    {"share of a day's sleep at night", &Report::share_of_sleep_at_night},
    {"hours without finishing a goal", &Report::hours_without_a_goal_done},
    {"hours in a critical need", &Report::hours_critical},
    {"waking hours in one goal", &Report::waking_hours_in_one_goal},
    {"goals begun in an hour", &Report::goals_in_an_hour},
    {"days since a behaviour, at the end", &Report::days_since_behaviour},
};

std::string Line(absl::string_view label, const Extremes& figure) {
  if (figure.low > figure.high) return "";
  return absl::StrFormat("%-44s%7.2f to %6.2f\n", label, figure.low,
                         figure.high);
}

}  // namespace

void Extremes::Add(double value) { Merge({value, value}); }

void Extremes::Merge(const Extremes& other) {
  low = std::min(low, other.low);
  high = std::max(high, other.high);
}

void Report::Break(Promise promise, std::string how) {
  broken.emplace(promise, std::move(how));
}

void Report::Merge(const Report& other) {
  broken.insert(other.broken.begin(), other.broken.end());
  goals_done += other.goals_done;
  goals_failed += other.goals_failed;
  for (const auto& [label, figure] : kFigures) {
    (this->*figure).Merge(other.*figure);
  }
  for (const auto& [deed, times] : other.times_a_day) {
    times_a_day[deed].Merge(times);
  }
}

std::string Report::ToString() const {
  std::string text = absl::StrFormat("%-44s%17d\n%-44s%17d\n", "goals done",
                                     goals_done, "goals failed", goals_failed);
  for (const auto& [label, figure] : kFigures) {
    text += Line(label, this->*figure);
  }
  for (const auto& [deed, times] : times_a_day) {
    text += Line(absl::StrCat(deed, " a day"), times);
  }
  for (const auto& [promise, how] : broken) {
    absl::StrAppend(&text, "BROKEN: ", how, "\n");
  }
  return text;
}

}  // namespace agora::scenarios
